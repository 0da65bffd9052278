/** A word for someone who was given a bot's seat in a game under way. */
import { isTurn, logged } from '../../game/board/moves.js';
import { needTexts, t } from '../../lib/i18n.js';
import { button } from '../../lib/widgets.js';
import { holdsSeat } from '../../net/room/roles.js';
import { passiveBanner } from '../../ui/banner.js';

needTexts('strangers');

/** Whether the player sat down after the deal, and has yet to move. @param {import('../../protocol.js').View} view */
function hasJustTakenOver(view) {
  const latest = logged(view)
    .reverse()
    .find(
      (event) =>
        event.type === 'dealt' ||
        (isTurn(event) && !event.bot && holdsSeat(view, event.seat)) ||
        (event.type === 'notice' && ['joined', 'replaced'].includes(event.kind) && holdsSeat(view, event.seat)),
    );
  return view.table.status === 'playing' && latest?.type === 'notice';
}

/**
 * Makes a function that gives the banner, until it is dismissed or the player has moved.
 * @param {import('../../net/room/room.js').Room} room
 */
export function takeOverBanner(room) {
  let dismissed = false;
  const dismiss = () => {
    dismissed = true;
    room.refresh();
  };
  return () =>
    dismissed || !hasJustTakenOver(room.view)
      ? undefined
      : passiveBanner(t('strangers.took_over'), button('took-over', t('coach.next'), dismiss));
}
