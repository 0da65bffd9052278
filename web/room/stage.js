/** Keeps the right screen inside the frame: the lobby, or the board with its result. */

import { closeDialogs } from '../lib/dialog.js';
import { h } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { tabState, updateTabState, whenLoaded } from '../lib/navigation.js';
import { allSeats } from '../lib/players.js';
import { load, save } from '../lib/storage.js';
import { button } from '../lib/widgets.js';

/** @import { Level } from '../protocol.js' */
/** @import { Room } from './room.js' */

const EARLIER_SEALS = 19;

/**
 * @param {Room} room
 * @param {HTMLElement} frame its `data-screen` says what is shown
 */
export function stage(room, frame) {
  const element = h('div', { class: 'room-stage' });
  let screen = new AbortController();
  let shown = '';
  room.signal.addEventListener('abort', () => screen.abort());

  /** @returns {Promise<void>} */
  async function draw() {
    const { table, game, you } = room.view;
    const wanted = game ? `game ${table.size} ${you?.seat}` : tabState().deal ? 'deal' : 'lobby';
    if (wanted === shown) return;
    if (shown) closeDialogs();
    shown = wanted;
    screen.abort();
    const { signal } = (screen = new AbortController());
    if (wanted === 'deal') return dealPractice(room).then(draw);

    const root = h('div', { class: game ? 'room-game' : 'room-lobby' });
    element.replaceChildren(root);
    delete frame.dataset.screen;
    try {
      await (game ? showGame(root, room, signal) : (await import('../lobby/lobby.js')).showLobby(root, room, signal));
      if (!signal.aborted) frame.dataset.screen = game ? 'game' : 'lobby';
    } catch (error) {
      root.replaceChildren(button('retry', t('app.failed'), () => location.reload(), 'large failed'));
      throw error;
    }
  }

  room.watch(draw);
  return element;
}

/**
 * @param {Room} room
 * @param {(seat: number) => Level} levelAt
 * @returns {Promise<boolean>} whether every seat is now filled
 */
export async function fillWithBots(room, levelAt) {
  for (const seat of allSeats(room.view.table)) {
    if (!room.view.table.seats[seat] && !(await room.attempt({ type: 'add_bot', seat, level: levelAt(seat) })))
      return false;
  }
  return true;
}

/**
 * Starts a game against bots without showing the lobby. A learner has a good partner and easy opponents.
 * @param {Room} room
 */
async function dealPractice(room) {
  const { usualLevel } = await import('../lib/house.js');
  const learning = tabState().practice === 'learn';
  const filled = await fillWithBots(room, (seat) => (!learning ? usualLevel() : seat % 2 ? 'easy' : 'normal'));
  if (filled) await room.attempt({ type: 'start' });
  updateTabState({ deal: false });
}

/**
 * @param {HTMLElement} root
 * @param {Room} room
 * @param {AbortSignal} signal
 */
async function showGame(root, room, signal) {
  const { mountTable } = await import('../table/table.js');
  if (signal.aborted) return;
  const { send, serverNow, television } = room;
  let { view } = room;
  const guided = view.you !== undefined && (tabState().practice === 'learn' || !load('played', false));
  const box = root.appendChild(h('div', { class: 'room-table' }));
  const table = await mountTable(box, { view, send, serverNow, guided, television });
  if (signal.aborted) return table.destroy();
  signal.addEventListener('abort', () => table.destroy());

  let online = true;
  let resultAsked = false;
  room.watch((latest, events) => {
    if (latest !== view) table.update((view = latest), events);
    if (online !== room.online) table.setOnline((online = room.online));
    if (view.game?.phase !== 'over') return rememberSeal(room);
    if (view.you) save('played', true);
    if (!resultAsked) whenLoaded(import('./result.js'), ({ showResult }) => showResult(root, room, signal));
    resultAsked = true;
  }, signal);
}

/**
 * Keeps the first hash seen for a game, so that its seed is later held to that one.
 * @param {Room} room
 */
function rememberSeal({ view: { table, game } }) {
  const seals = load('seals', /** @type {Record<string, string>} */ ({}));
  const key = `${table.code}/${table.games}`;
  if (game && !seals[key])
    save('seals', Object.fromEntries([...Object.entries(seals).slice(-EARLIER_SEALS), [key, game.seed_hash]]));
}
