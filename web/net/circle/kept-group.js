/** When a table's group has been kept, each seat that was held there is a pass into the circle. */

import { nameKey } from '../../lib/names.js';
import { amendSaved, savedMemberships, savedSeats } from '../seats.js';
import { playingHere } from '../sharing.js';
import { getAdmitted, lookUpCircle } from './memberships.js';
import { setTogether } from './together.js';

/** @import { SavedSeat } from '../seats.js' */
/** @import { CircleLookup } from './memberships.js' */

/**
 * Looks the circle up, and first lets in everyone on this device who has such a pass.
 * @param {string} code of the circle
 * @param {SavedSeat[]} [seats] those to try, if not the saved ones
 * @returns {Promise<CircleLookup>}
 */
export async function lookUpWithSeats(code, seats) {
  const lookup = await lookUpCircle(code);
  const { kept_from } = lookup.door;
  if (!kept_from) return lookup;
  const isIn = (/** @type {SavedSeat} */ { name, token }) =>
    lookup.held.some((you) => !you.waiting && nameKey(you.name) === nameKey(name)) ||
    savedMemberships(code).some(({ pass }) => pass === token);
  // Someone who stopped playing on this device had only borrowed it.
  const passes = (seats ?? savedSeats()).filter(
    (seat) => seat.code.startsWith(kept_from) && !seat.parted && seat.tried !== code && !isIn(seat),
  );
  if (passes.length === 0) return lookup;
  for (const { code: table, name, token } of passes) {
    // A seat that was taken later, or at another table, is no pass.
    try {
      await getAdmitted(`circles/${code}/devices`, {}, { name, pass: token, unseen: true });
      if (playingHere(table, token).length > 1) setTogether(code, true);
    } catch (/** @type {any} */ error) {
      if (error.code !== 'bad_token') throw error;
    }
    amendSaved(token, { tried: code });
  }
  return { ...(await lookUpCircle(code)), lost: lookup.lost };
}

/**
 * Whether a seat made someone here a member, who has yet to be shown the circle.
 * @param {string} code
 */
export const isUnseen = (code) => savedMemberships(code).some(({ unseen, missing }) => unseen && !missing);

/** @param {string} code */
export function markSeen(code) {
  for (const { token, unseen } of savedMemberships(code)) if (unseen) amendSaved(token, { unseen: undefined });
}
