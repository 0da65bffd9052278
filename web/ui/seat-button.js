import { t } from '../lib/i18n.js';
import { hostHere, mayArrange, personAt, removerHere } from '../net/room/roles.js';
import { seatButton } from './roster.js';

/**
 * Opens what can be changed about a filled seat: one held on this device, one whose player it may remove, or as host any.
 * @param {import('../net/room/room.js').Room} room
 * @param {number} seat
 */
export function changeSeatButton(room, seat) {
  const open = () => room.open.seat(seat);
  const { table } = room.view;
  const host = hostHere(room);
  const hasTools =
    personAt(room, seat) ??
    removerHere(room, seat) ??
    (host && (table.seats[seat]?.kind === 'human' || mayArrange(host.view)));
  return hasTools && seatButton(table, seat, 'change', t('seat.change'), open);
}
