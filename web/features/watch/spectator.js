/** What a spectator has in place of a hand: the chances, the commentary and the reactions. */
import { areReactionsOn } from '../../net/room/muted.js';
import { showChances } from './chances.js';
import { createCommentary } from './commentary.js';
import { reactionButtons } from './reactions.js';

/**
 * @param {HTMLElement} panel
 * @param {HTMLElement} chances
 * @param {import('../../net/room/room.js').Room} room
 * @param {AbortSignal} signal
 */
export function spectate(panel, chances, room, signal) {
  if (signal.aborted) return;
  const commentary = createCommentary(room.view.table);
  room.watch(commentary.onView, signal);
  panel.append(commentary.element);
  if (!room.television) {
    const buttons = panel.appendChild(reactionButtons(room));
    room.watch(() => (buttons.hidden = !areReactionsOn()), signal);
  }
  Object.assign(panel, { className: 'spectator-panel', hidden: false });
  showChances(chances, room, signal, commentary.onCurve);
}
