/** Tells in passing what has happened at the table, other than moves. */

import { hasText, needTexts } from '../../lib/i18n.js';
import { dropMentions, lostNames } from '../../lib/lost-names.js';
import { amongStrangers } from '../../lib/table-kind.js';
import { toast } from '../../lib/toast.js';
import { withNames } from '../../lib/widgets.js';
import { isNameAt, personAt } from '../../net/room/roles.js';

/** @import { Event } from '../../protocol.js' */
/** @import { Room } from '../../net/room/room.js' */

needTexts('banners');

/** These have a banner or a screen of their own. */
const SHOWN_ELSEWHERE = ['paused', 'asked', 'end_proposed', 'ended', 'take_back_asked'];
const REQUEST_IS_OVER = ['declined', 'withdrawn', 'request_lapsed'];

/**
 * @param {Room} room
 * @param {Event & {type: 'notice'}} notice
 */
function isWorthTelling(room, { kind, seat = -1, name = '' }) {
  const { table } = room.view;
  if (SHOWN_ELSEWHERE.includes(kind) || !hasText(`notice.${kind}`)) return false;
  // A namesake who sits or still waits would take it for their own. And anyone can ask, under any name.
  if (REQUEST_IS_OVER.includes(kind)) return !isNameAt(table, name) && !room.featured;
  return kind !== 'joined' || !(personAt(room, seat) || table.seats[seat]?.kind === 'bot');
}

/** @param {Room} room */
export function announceNotices(room) {
  const lost = lostNames();
  room.watch((view, events) => {
    const names = lost(view);
    if (names.length > 0) for (const shelf of document.querySelectorAll('#toasts, .toasts')) dropMentions(shelf, names);
    // The waiting room says who comes and goes.
    if (amongStrangers(view.table) && !view.game) return;
    for (const event of events)
      if (event.type === 'notice' && isWorthTelling(room, event))
        toast(withNames(`notice.${event.kind}`, { name: event.name ?? '' }));
  });
}
