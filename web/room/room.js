/** The frame round a table: its connections, top bar and banners, and the lobby or the game inside. */

import { ifNotifying } from '../app/app.js';
import { h, loadStyle } from '../lib/dom.js';
import { api } from '../net/api.js';
import { amendSaved, setChangedHands } from '../net/seats.js';
import { playingHere } from '../net/sharing.js';
import { banners } from './banners.js';
import { topBar } from './bar.js';
import { chatCorner } from './chat.js';
import { watchCompany } from './company.js';
import { loseSeat, rememberPeople, seatSaver, strangersTable, turnAway } from './membership.js';
import { announceNotices } from './notices.js';
import { People, spareToken } from './people.js';
import { screen } from './screen.js';
import { troubleNotice } from './trouble.js';

/** @import { Event, View } from '../protocol.js' */
/** @import { Failure } from '../lib/errors.js' */
/** @import { Person } from './people.js' */

/** @typedef {(view: View, events: Event[]) => void} Watcher */

/**
 * @typedef {object} Visit
 * @property {string} code
 * @property {string} [token]
 * @property {boolean} television
 * @property {boolean} [featured] `/tv` chose this table, so those who watch are strangers to it
 * @property {boolean} [assumed] the seat was taken from storage, and may be someone else's who used this device
 */

/**
 * @typedef {object} Frame
 * @property {Person[]} people everyone at this device
 * @property {string[]} tokens theirs, and those of people who are still connecting
 * @property {number} handovers counts the times that the device may have gone to someone else
 * @property {() => void} handOver says that it may have, which covers the cards
 * @property {boolean} online
 * @property {AbortSignal} signal aborts when the visitor goes elsewhere
 * @property {(watcher: Watcher, until?: AbortSignal) => void} watch calls it now and on every change
 * @property {() => void} refresh calls the watchers, after a change that is this device's alone
 * @property {(token: string) => void} addPerson
 * @property {(token?: string) => void} removePerson from this device; they keep their seat
 */

/**
 * What every part of the frame is given. Its token, view and commands are those of the person who has the screen.
 * @typedef {Visit & Frame & Pick<Person, 'view' | 'send' | 'attempt' | 'serverNow'>} Room
 */

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} leaving aborts when the visitor goes elsewhere
 * @param {Visit} visit
 */
export async function showRoom(root, leaving, visit) {
  await loadStyle(new URL('room.css', import.meta.url));
  if (leaving.aborted) return;
  const closer = new AbortController();
  const { signal } = closer;
  leaving.addEventListener('abort', () => closer.abort());
  const { code } = visit;
  /** @type {Set<Watcher>} */
  const watchers = new Set();
  /** @type {Room | undefined} */
  let room;
  /** @type {Person} */
  let current;
  let handovers = 0;

  /** @param {Event[]} events */
  const notify = (events = []) => watchers.forEach((watcher) => watcher(current.view, events));

  /**
   * @param {Person} person
   * @param {Event[]} events
   */
  function changed(person, events) {
    current = person;
    if (room) notify(events);
    else mount((room = makeRoom()), root, main);
    const spare = spareToken(device.people);
    if (spare) drop(spare);
  }

  /** @param {Failure} [trouble] */
  function status(trouble) {
    notice.show(trouble);
    if (!room && trouble?.code === 'offline') askWhy();
    if (!room || room.online === !trouble) return;
    room.online = !trouble;
    notify();
  }

  /** @returns {Room} */
  const makeRoom = () => ({
    ...visit,
    get token() {
      return current.token;
    },
    get view() {
      return current.view;
    },
    get people() {
      return device.people;
    },
    get tokens() {
      return device.tokens;
    },
    get handovers() {
      return handovers;
    },
    handOver,
    signal,
    online: true,
    send: (command) => current.send(command),
    attempt: (command) => current.attempt(command),
    serverNow: () => current.serverNow(),
    refresh: () => notify(),
    watch(watcher, until) {
      watchers.add(watcher);
      until?.addEventListener('abort', () => watchers.delete(watcher));
      watcher(current.view, []);
    },
    addPerson(token) {
      device.add(token);
      rememberPeople(code, device.tokens);
      // From here on it is their playing together that keeps the cards covered.
      if (device.tokens.length > 1) setChangedHands(code, false);
      notify();
    },
    removePerson(token) {
      handOver();
      if (token) amendSaved(token, { parted: true });
      drop(token);
    },
  });

  function handOver() {
    handovers++;
    setChangedHands(code, true);
    notify();
  }

  /** @param {string} [token] */
  function drop(token) {
    device.remove(token);
    rememberPeople(code, device.tokens);
  }

  /**
   * @param {string | undefined} token
   * @param {Failure} error
   */
  async function refused(token, error) {
    const person = device.people.find((each) => each.token === token);
    const { leavingFor, joining, view } = person ?? {};
    const hasNewToken = await joining;
    if (signal.aborted) return;
    const othersStay = error.code === 'bad_token' && device.tokens.length > 1;
    const lostAt = othersStay || leavingFor || !token ? undefined : await strangersTable(code, error, view);
    if (signal.aborted) return;
    if (lostAt) {
      closer.abort();
      return loseSeat(root, lostAt, token, !room?.online);
    }
    if (othersStay && !hasNewToken) handOver();
    turnAway({ code, token, person, othersStay }, error);
    if (othersStay) drop(token);
  }

  /** A browser doesn't tell why a socket never opened. */
  const askWhy = () =>
    api(`tables/${code}`).catch((error) => (error.code === 'not_found' ? refused(visit.token, error) : undefined));

  const device = new People(visit, { changed, status, refused }, signal);
  for (const token of visit.token ? playingHere(code, visit.token) : [undefined]) device.add(token);
  if (visit.token) rememberPeople(code, device.tokens);
  const notice = troubleNotice(device.reconnect);
  const main = h('main', { class: 'room-main felt' }, notice.element);
  root.className = 'room';
  root.append(main);
}

/**
 * @param {Room} room
 * @param {HTMLElement} root
 * @param {HTMLElement} main
 */
function mount(room, root, main) {
  const chat = chatCorner(room);
  const inside = screen(room, root);
  root.classList.toggle('television', room.television);
  root.prepend(topBar(room, chat), banners(room, inside.focus));
  root.append(chat.panel);
  main.append(chat.bubbles, inside.element);
  announceNotices(room);
  room.watch(seatSaver(room));
  watchCompany(room);
  ifNotifying((push) => push.followTable(room));
}
