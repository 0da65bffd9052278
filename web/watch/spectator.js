/** What a spectator has in place of a hand: the chances, the commentary and the reactions. */
import { loadStyle } from '../lib/dom.js';
import { loadTexts } from '../lib/i18n.js';
import { showChances } from '../review/live.js';
import { areReactionsOn } from '../room/reactions.js';
import { createCommentary } from './commentary.js';
import { reactionButtons } from './reactions.js';

/**
 * @param {HTMLElement} panel
 * @param {HTMLElement} chances
 * @param {import('../room/room.js').Room} room
 * @param {AbortSignal} signal
 */
export async function spectate(panel, chances, room, signal) {
  const styles = room.television ? ['spectator.css', 'television.css'] : ['spectator.css'];
  await Promise.all([loadTexts('watch'), ...styles.map((name) => loadStyle(new URL(name, import.meta.url)))]);
  if (signal.aborted) return;
  const commentary = createCommentary(room, signal);
  panel.append(commentary.element);
  if (!room.television) {
    const buttons = panel.appendChild(reactionButtons(room));
    room.watch(() => (buttons.hidden = !areReactionsOn()), signal);
  }
  Object.assign(panel, { className: 'spectator-panel', hidden: false });
  await showChances(chances, room, signal, commentary.onCurve);
}
