/** What this tab remembers of its call, so that it can return after a reload or at its circle's next table. */

import { load, save } from '../../lib/storage.js';
import { firstSeat, playersHere } from '../../net/room/roles.js';
import { circleOf } from '../../ui/circle-buttons.js';

/** @import { Room } from '../../net/room/room.js' */

/**
 * @typedef {object} SavedCall
 * @property {string} table
 * @property {string} [circle]
 * @property {string[]} names of the players at this device. They are the same at each of a circle's tables
 * @property {number} since when Talk was pressed, by the server's clock
 * @property {number} at when the tab was last in the call
 * @property {number} touchedAt when someone last tapped it
 * @property {boolean} microphone it was on
 * @property {number[]} silenced members of that table
 * @property {boolean} [isUnseated] the seat at that table was lost, as happens when a circle moves someone
 */

const EVENING_MS = 6 * 3_600_000;

/** @param {SavedCall | null} call */
export const saveCall = (call) => save('call', call, 'sessionStorage');

/** Who is at this device, and where. @param {Room} room */
export const placeOf = (room) => ({
  table: room.code,
  circle: circleOf(room),
  names: playersHere(room).map((person) => person.view.table.seats[firstSeat(person)].name),
});

/**
 * The call that the people at this device were in, if it goes on at this table.
 * @param {Room} room
 * @returns {SavedCall | undefined}
 */
export function callToResume(room) {
  const saved = load('call', /** @type {SavedCall | null} */ (null), 'sessionStorage');
  const { table, circle, names } = placeOf(room);
  if (!saved?.names.some((name) => names.includes(name))) return undefined;
  if (saved.table === table) return saved.isUnseated ? undefined : saved;
  return circle && saved.circle === circle ? { ...saved, silenced: [] } : undefined;
}

/** Whether this tab has joined or declined the table's call this evening. @param {Room} room */
export function hasAnswered({ code }) {
  const { table, at } = load('invited', { table: '', at: 0 }, 'sessionStorage');
  return table === code && Date.now() - at < EVENING_MS;
}

/** @param {Room} room */
export const markAnswered = ({ code }) => save('invited', { table: code, at: Date.now() }, 'sessionStorage');
