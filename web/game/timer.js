/** The seconds left for a turn, at a table that limits them. */
import { h } from '../lib/dom.js';

/** @import { Playing } from './types.js' */

const URGENT_SECONDS = 10;

/** @param {() => number} serverNow @param {AbortSignal} signal */
export function createTimer(serverNow, signal) {
  const element = h('span', { class: 'turn-timer', role: 'timer', hidden: true });
  let timeout = 0;
  signal.addEventListener('abort', () => clearTimeout(timeout));

  /** @param {Playing} view */
  function show(view) {
    const { table, game } = view;
    const { kind, stand_in } = table.seats[game.turn];
    clearTimeout(timeout);
    const attended = Object.values(table.seats).some((seat) => seat.kind === 'human' && seat.connected);
    const waits = table.paused || Boolean(table.take_back) || !(attended || table.presence_unknown);
    element.hidden = !table.turn_seconds || waits || game.phase === 'over' || kind === 'bot' || stand_in;
    if (element.hidden) return;
    const ms = Math.max(0, game.turn_since + table.turn_seconds * 1000 - serverNow());
    const seconds = Math.min(table.turn_seconds, Math.ceil(ms / 1000));
    element.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
    element.classList.toggle('urgent', seconds <= URGENT_SECONDS);
    if (ms > 0) timeout = window.setTimeout(() => show(view), ms % 1000 || 1000);
  }
  return { element, show };
}
