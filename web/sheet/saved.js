/** The sheets that were made or played by on this device, so that none is lost with its table or its tab. */

import { isSameSheet, isStandard } from '../lib/sheet/adopt.js';
import { load, save } from '../lib/storage.js';

/** @import { Sheet } from '../protocol.js' */

const MOST_SAVED = 5;

/** The latest first. @returns {Sheet[]} */
export const savedSheets = () => load('sheets', []).filter((sheet) => typeof sheet === 'object' && sheet !== null);

/** Whether both have the same rules and the same name. @param {Sheet} one @param {Sheet} other */
export const isAlike = (one, other) => one.name === other.name && isSameSheet(one, other);

/**
 * It takes the place of a sheet with its name.
 * @param {Sheet} rules
 * @param {Sheet} [earlier] its state before an edit, which it also replaces if that had no name
 */
export function saveSheet(rules, earlier = rules) {
  const sheet = { ...rules, teams: undefined };
  const isReplaced = (/** @type {Sheet} */ other) =>
    other.name ? other.name === rules.name : isAlike(other, rules) || isAlike(other, earlier);
  const others = savedSheets().filter((other) => !isReplaced(other));
  save('sheets', (isStandard(sheet) ? others : [sheet, ...others]).slice(0, MOST_SAVED));
}
