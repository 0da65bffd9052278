/** Who else uses this browser at a table, besides the person who has the screen. */

import { allSeats } from '../../lib/players.js';
import { load, onSavedElsewhere, save } from '../../lib/storage.js';
import { hasChangedHands, savedSeats, setChangedHands } from '../seats.js';
import { personAt } from './roles.js';

/** @import { Room } from './room.js' */

/** Whether this device covers a hand when others may be looking. */
export const isCoverOn = () => load('cover', true);

/** @param {boolean} on */
export const setCoverOn = (on) => save('cover', on);

/**
 * The saved seats of people at the table who don't play in this tab: they use another, or have parted.
 * @param {Room} room
 */
export function seatsApart(room) {
  const { table } = room.view;
  const others = allSeats(table).filter((seat) => table.seats[seat]?.kind === 'human' && !personAt(room, seat));
  const seated = others.map((seat) => table.seats[seat].name);
  const waiting = Object.values(table.requests).map(({ name }) => name);
  return savedSeats(room.code).filter(
    ({ token, name, seat }) =>
      !room.tokens.includes(token) && (seated.includes(name) || (seat === undefined && waiting.includes(name))),
  );
}

/**
 * Whether the device goes to and fro between people, in this tab or in several. One who waits to be let in counts.
 * @param {Room} room
 */
export const takesTurns = (room) => room.tokens.length > 1 || seatsApart(room).some(({ parted }) => !parted);

/**
 * Whether anyone but a hand's owner may be looking at the screen.
 * @param {Room} room
 */
export const hasCompany = (room) =>
  Boolean(room.token) && (room.tokens.length > 1 || hasChangedHands(room.code) || seatsApart(room).length > 0);

/**
 * Follows what other tabs save. It marks the table while they hold other people's seats, since a seat that is given up
 * leaves no trace.
 * @param {Room} room
 */
export function watchCompany(room) {
  if (!room.token) return;
  room.watch(() => seatsApart(room).length > 0 && setChangedHands(room.code, true));
  onSavedElsewhere('seats', room.refresh, room.signal);
}
