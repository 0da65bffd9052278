/** A word for someone who was given a bot's seat in a game under way. */
import { loadTexts, t } from '../lib/i18n.js';
import { button } from '../lib/widgets.js';
import { passiveBanner } from '../room/banners/banner.js';
import { holdsSeat } from '../room/roles.js';
import { isTurn, logged } from '../table/moves.js';

/** Whether the player sat down after the deal, and has yet to move. @param {import('../protocol.js').View} view */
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
 * @param {import('../room/room.js').Room} room
 */
export async function takeOverBanner(room) {
  await loadTexts('strangers');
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
