/** A page goes by itself to each seat of a club night, but only once: its reader may have reasons to leave it again. */

import { load, save } from '../../lib/storage.js';

/** @import { Outlook } from './circle.js' */

/** The table that each member here was last taken to. It also serves where the browser refuses storage. */
const followed = load('followed', /** @type {Record<number, string | undefined>} */ ({}));

/**
 * The code of the online table at which a member is to play now.
 * @param {Outlook} who
 */
export const roundTableOf = ({ now: { night } }) =>
  night?.status === 'open' && night.table && !night.table.wooden && !night.table.is_over ? night.table.code : undefined;

/**
 * Notes that the page goes to this table, with everyone here who plays there.
 * @param {Outlook[]} outlooks
 * @param {string} code
 */
export function markFollowed(outlooks, code) {
  for (const who of outlooks) if (roundTableOf(who) === code) followed[who.member] = code;
  save('followed', followed);
}

/**
 * The code of a table that waits for someone at this device, who has not been taken there.
 * @param {Outlook[]} outlooks
 */
export function newRoundTable(outlooks) {
  // Someone who is swapped out and in again is taken back.
  for (const who of outlooks) if (!roundTableOf(who)) delete followed[who.member];
  return outlooks.flatMap((who) => (roundTableOf(who) !== followed[who.member] && roundTableOf(who)) || [])[0];
}
