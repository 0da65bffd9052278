/** What a spectator has in place of a hand: the chances, the commentary and the reactions. */
import { loadStyle } from '../lib/dom.js';
import { loadTexts } from '../lib/i18n.js';
import { showChances } from '../review/live.js';
import { areReactionsOn } from '../room/reactions.js';
import { createCommentary } from './commentary.js';
import { reactionButtons } from './reactions.js';

/** @param {boolean} television */
export function loadSpectatorParts(television) {
  const styles = television ? ['spectator.css', 'television.css'] : ['spectator.css'];
  return Promise.all([loadTexts('watch'), ...styles.map((name) => loadStyle(new URL(name, import.meta.url)))]);
}

/**
 * @param {HTMLElement} panel
 * @param {HTMLElement} chances
 * @param {import('../room/room.js').Room} room
 * @param {AbortSignal} signal
 */
export async function spectate(panel, chances, room, signal) {
  await loadSpectatorParts(room.television);
  if (signal.aborted) return;
  const commentary = createCommentary(room.view.table);
  room.watch(commentary.onView, signal);
  panel.append(commentary.element);
  if (!room.television) {
    const buttons = panel.appendChild(reactionButtons(room));
    room.watch(() => (buttons.hidden = !areReactionsOn()), signal);
  }
  Object.assign(panel, { className: 'spectator-panel', hidden: false });
  await showChances(chances, room, signal, commentary.onCurve);
}
