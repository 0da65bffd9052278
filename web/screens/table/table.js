/** The frame round a table: its connections, top bar and banners, and the lobby or the game inside. */

import { banners } from '../../features/banners/banners.js';
import { chatCorner } from '../../features/chat/chat.js';
import { ifNotifying } from '../../features/notifications/worker.js';
import { h } from '../../lib/dom.js';
import { loaded, whenLoaded } from '../../lib/loading.js';
import { needStyles } from '../../lib/styles.js';
import { api } from '../../net/api.js';
import { watchCompany } from '../../net/room/company.js';
import { loseSeat, rememberPeople, seatSaver, strangersTable, turnAway } from '../../net/room/membership.js';
import { People, spareToken } from '../../net/room/people.js';
import { amendSaved, savedSeats, setChangedHands } from '../../net/seats.js';
import { playingHere } from '../../net/sharing.js';
import { troubleNotice } from '../../ui/trouble.js';
import { topBar } from './bar.js';
import { circleBanners, gradeRetries, sendOrRecall, tableCall, takeOverBanner } from './extras.js';
import { insideFrame } from './inside.js';
import { announceNotices } from './notices.js';
import { openers } from './openers.js';

/** @import { Event } from '../../protocol.js' */
/** @import { Failure } from '../../lib/errors.js' */
/** @import { Person } from '../../net/room/people.js' */
/** @import { Room, Visit, Watcher } from '../../net/room/room.js' */

needStyles(import.meta.url, 'table.css', '../../ui/lobby-frame.css');

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} leaving aborts when the visitor goes elsewhere
 * @param {Visit} visit
 */
export function showTable(root, leaving, visit) {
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
    open: openers(() => /** @type {Room} */ (room)),
    send: (command) => sendOrRecall(current, command),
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
      const name = loseSeat(lostAt, token, !room?.online);
      return whenLoaded(import('../../features/strangers/lost-seat.js'), (part) =>
        part.showLostSeat(root, lostAt, name),
      );
    }
    const circle = savedSeats(code).find((held) => held.token === token)?.circle;
    if (circle && token && !othersStay && !leavingFor && !hasNewToken) {
      const part = await loaded(import('../../features/circle/moved.js')).catch(() => {});
      if ((await part?.followMove(circle, { code, token, view }, signal)) || signal.aborted) return;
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
  const inside = insideFrame(room, root);
  const call = tableCall(room, root);
  root.classList.toggle('television', room.television);
  root.prepend(
    topBar(room, chat, call),
    banners(room, { circle: circleBanners(room), takeOver: takeOverBanner(room), call: call.banners }, inside.focus),
  );
  root.append(chat.panel);
  main.append(chat.bubbles, inside.element);
  announceNotices(room);
  room.watch(seatSaver(room));
  watchCompany(room);
  gradeRetries(room);
  ifNotifying((push) => push.followTable(room));
}
