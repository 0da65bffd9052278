import { t } from '../lib/i18n.js';
import { whenLoaded } from '../lib/navigation.js';
import { seatButton } from '../lib/roster.js';

/**
 * Opens what can be changed about a filled seat: your own, or as host any.
 * @param {import('./room.js').Room} room
 * @param {number} seat
 */
export function changeSeatButton(room, seat) {
  const { table, you } = room.view;
  const open = () => whenLoaded(import('./seat-dialog.js'), ({ openSeat }) => openSeat(room, seat));
  return you && [seat, table.host].includes(you.seat) && seatButton(table, seat, 'change', t('seat.change'), open);
}
