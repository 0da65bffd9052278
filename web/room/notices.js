import { hasText } from '../lib/i18n.js';
import { toast } from '../lib/toast.js';
import { withNames } from '../lib/widgets.js';
import { personAt } from './roles.js';

/** These have a banner or a screen of their own. */
const SHOWN_ELSEWHERE = ['paused', 'asked', 'end_proposed', 'ended', 'take_back_asked'];

/**
 * Tells in passing what has happened at the table, other than moves.
 * @param {import('./room.js').Room} room
 * @param {import('../protocol.js').Event[]} events
 */
export function announceNotices(room, events) {
  // The waiting room says who comes and goes.
  if (room.view.table.among_strangers && !room.view.game) return;
  for (const event of events) {
    if (event.type !== 'notice' || SHOWN_ELSEWHERE.includes(event.kind) || !hasText(`notice.${event.kind}`)) continue;
    const seat = event.seat ?? -1;
    const obvious = event.kind === 'joined' && (personAt(room, seat) || room.view.table.seats[seat]?.kind === 'bot');
    if (!obvious) toast(withNames(`notice.${event.kind}`, { name: event.name ?? '' }));
  }
}
