/** What this tab remembers of its call, so that it can return after a reload or at its circle's next table. */

import { load, save } from '../../lib/storage.js';
import { circleOf } from '../../ui/circle-buttons.js';

/** @import { Room } from '../../net/room/room.js' */

/**
 * @typedef {object} SavedCall
 * @property {string} table
 * @property {string} [circle]
 * @property {number} since when Talk was pressed, by the server's clock
 * @property {number} at when the tab was last in the call
 * @property {boolean} microphone it was on
 * @property {number[]} silenced members of that table
 * @property {boolean} [isUnseated] the seat at that table was lost, as happens when a circle moves someone
 */

/** After a longer break nobody expects to be heard, so the call comes back with the microphone off. */
export const SHORT_BREAK_MS = 10 * 60_000;
/** Long enough to sit out a round of a club night. After that the call doesn't come back. */
export const LONG_BREAK_MS = 2 * 3_600_000;
const EVENING_MS = 6 * 3_600_000;

/** @param {SavedCall | null} call */
export const saveCall = (call) => save('call', call, 'sessionStorage');

/**
 * The call to return to at this table, if there is one.
 * @param {Room} room
 * @returns {SavedCall | undefined}
 */
export function callToResume(room) {
  const saved = load('call', /** @type {SavedCall | null} */ (null), 'sessionStorage');
  if (!saved) return undefined;
  const [away, isSameTable] = [Date.now() - saved.at, saved.table === room.code];
  if (away > LONG_BREAK_MS) return void saveCall(null);
  if (isSameTable ? saved.isUnseated : !saved.circle || saved.circle !== circleOf(room)) return undefined;
  const microphone = saved.microphone && away <= SHORT_BREAK_MS;
  return { ...saved, microphone, silenced: isSameTable ? saved.silenced : [] };
}

/** Whether this tab has been invited to the table's call this evening, or has been in it. @param {Room} room */
export function wasInvited({ code }) {
  const { table, at } = load('invited', { table: '', at: 0 }, 'sessionStorage');
  return table === code && Date.now() - at < EVENING_MS;
}

/** @param {Room} room */
export const markInvited = ({ code }) => save('invited', { table: code, at: Date.now() }, 'sessionStorage');
