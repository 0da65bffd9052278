/** A page goes by itself to each table of a club night, but only once: its reader may have reasons to leave it again. */

import { load, save } from '../../lib/storage.js';

const REMEMBERED = 8;

/** It also serves where the browser refuses storage. */
let followed = load('followed', /** @type {string[]} */ ([]));

/** @param {string} code of a table */
export function markFollowed(code) {
  followed = [code, ...followed.filter((other) => other !== code)].slice(0, REMEMBERED);
  save('followed', followed);
}

/**
 * The code of an online table that waits for someone at this device, and that it has not been to.
 * @param {import('./circle.js').Outlook[]} outlooks
 */
export const newRoundTable = (outlooks) =>
  outlooks
    .flatMap(({ now: { night } }) => (night?.status === 'open' && night.table) || [])
    .find(({ code, wooden, is_over }) => code && !wooden && !is_over && !followed.includes(code))?.code;
