import { t } from '../lib/i18n.js';
import { seatsAreGiven } from '../lib/table-kind.js';
import { hostHere, isHostsSeat, mayArrange, personAt, removerHere } from '../net/room/roles.js';
import { seatButton } from './roster.js';

/** @import { Room } from '../net/room/room.js' */

/**
 * Whether this device can change anything about a filled seat.
 * @param {Room} room
 * @param {number} seat
 */
export function hasSeatTools(room, seat) {
  const { table } = room.view;
  const host = hostHere(room);
  if (personAt(room, seat) ?? removerHere(room, seat)) return true;
  if (!host) return false;
  if (table.seats[seat]?.kind !== 'human') return mayArrange(host.view);
  // A deputy can only move the host in the lobby, or give them a stand-in during a game.
  return !isHostsSeat(table, seat) || table.status === 'playing' || (table.status === 'lobby' && !seatsAreGiven(table));
}

/**
 * Opens what can be changed about a filled seat, if anything can.
 * @param {Room} room
 * @param {number} seat
 */
export const changeSeatButton = (room, seat) =>
  hasSeatTools(room, seat) && seatButton(room.view.table, seat, 'change', t('seat.change'), () => room.open.seat(seat));
