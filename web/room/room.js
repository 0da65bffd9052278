/** The frame round a table: its connection, top bar and banners, and the lobby or the game inside. */

import { h, loadStyle } from '../lib/dom.js';
import { showError } from '../lib/errors.js';
import { hasText, t } from '../lib/i18n.js';
import { navigate, reloadIfOutdated, updateTabState } from '../lib/navigation.js';
import { toast } from '../lib/toast.js';
import { api } from '../net/api.js';
import { Connection } from '../net/connection.js';
import { forgetSeat, savedSeats, saveSeat } from '../net/seats.js';
import { banners, troubleNotice } from './banners.js';
import { topBar } from './bar.js';
import { chatCorner } from './chat.js';
import { stage } from './stage.js';

/** @import { Command, Event, View } from '../protocol.js' */
/** @import { Failure } from '../lib/errors.js' */

/** @typedef {(view: View, events: Event[]) => void} Watcher */

/**
 * What every part of the frame is given.
 * @typedef {object} Room
 * @property {string} code
 * @property {string} [token]
 * @property {boolean} television
 * @property {View} view the latest
 * @property {boolean} online
 * @property {boolean} leaving the seat is being given up on purpose
 * @property {AbortSignal} signal aborts when the visitor goes elsewhere
 * @property {Connection['send']} send
 * @property {(command: Command) => Promise<any>} attempt like `send`, but shows a failure and resolves with nothing
 * @property {() => number} serverNow
 * @property {(watcher: Watcher, until?: AbortSignal) => void} watch calls it now and on every change
 */

/** These have a banner or a screen of their own. */
const SHOWN_ELSEWHERE = ['paused', 'asked', 'end_proposed', 'ended'];

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 * @param {{code: string, token?: string, television: boolean}} visit
 */
export async function showRoom(root, signal, visit) {
  await loadStyle(new URL('room.css', import.meta.url));
  if (signal.aborted) return;
  /** @type {Set<Watcher>} */
  const watchers = new Set();
  /** @type {Room | undefined} */
  let room;

  /** @type {Watcher} */
  function changed(view, events) {
    if (!room) return furnish((room = makeRoom(view)), root, main);
    room.view = view;
    for (const watcher of watchers) watcher(view, events);
  }

  /** @param {Failure} [trouble] */
  function status(trouble) {
    notice.show(trouble);
    if (!room && trouble?.code === 'offline') askWhy();
    if (!room || room.online === !trouble) return;
    room.online = !trouble;
    for (const watcher of watchers) watcher(room.view, []);
  }

  /**
   * @param {View} view
   * @returns {Room}
   */
  const makeRoom = (view) => ({
    ...visit,
    view,
    signal,
    online: true,
    leaving: false,
    send: connection.send,
    serverNow: connection.serverNow,
    attempt: (command) => connection.send(command).catch(showError),
    watch(watcher, until) {
      watchers.add(watcher);
      until?.addEventListener('abort', () => watchers.delete(watcher));
      watcher(this.view, []);
    },
  });

  /** A browser doesn't tell why a socket never opened. */
  const askWhy = () =>
    api(`tables/${visit.code}`).catch((error) => error.code === 'not_found' && !signal.aborted && refused(error));

  const refused = (/** @type {Failure} */ error) => turnAway(visit, error, room?.leaving);
  const connection = new Connection(visit, { changed, status, refused, settled: reloadIfOutdated }, signal);
  const notice = troubleNotice(connection.connect);
  const main = h('main', { class: 'room-main felt' }, notice.element);
  root.className = 'room';
  root.append(main);
}

/**
 * @param {Room} room
 * @param {HTMLElement} root
 * @param {HTMLElement} main
 */
function furnish(room, root, main) {
  const chat = chatCorner(room);
  root.classList.toggle('television', room.television);
  root.prepend(topBar(room, chat));
  root.append(chat.panel);
  main.append(banners(room), chat.bubbles, stage(room, root));
  room.watch(announce);
  room.watch(seatKeeper(room));
}

/** @type {Watcher} */
function announce({ table, you }, events) {
  for (const event of events) {
    if (event.type !== 'notice' || SHOWN_ELSEWHERE.includes(event.kind) || !hasText(`notice.${event.kind}`)) continue;
    const seat = event.seat ?? -1;
    const obvious = event.kind === 'joined' && (seat === you?.seat || table.seats[seat]?.kind === 'bot');
    if (!obvious) toast(t(`notice.${event.kind}`, { name: event.name ?? '' }));
  }
}

/**
 * Saves the seat once the server has confirmed it, and whenever it changes.
 * @param {Room} room
 * @returns {Watcher}
 */
function seatKeeper({ code, token }) {
  let saved = '';
  return ({ table, you }) => {
    if (!token || !you) return;
    const held = { code, token, seat: you.seat, name: table.seats[you.seat].name };
    if (JSON.stringify(held) !== saved) saveSeat(held);
    saved = JSON.stringify(held);
  };
}

/**
 * @param {{code: string, token?: string}} visit
 * @param {Failure} error
 * @param {boolean} [leaving]
 */
function turnAway({ code, token }, error, leaving) {
  if (error.code !== 'bad_token') {
    if (error.code !== 'not_found') showError(error);
    return navigate(`/t/${code}?join`, {}, 'replaceState');
  }
  const asked = savedSeats(code).some((held) => held.token === token && held.seat === undefined);
  forgetSeat(token);
  if (!leaving) return navigate(`/t/${code}?join`, { turnedAway: asked ? 'declined' : 'lost' }, 'replaceState');
  updateTabState({ token: undefined });
  navigate('/');
}
