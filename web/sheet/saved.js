/** The sheets that were made or played by on this device, so that none is lost with its table or its tab. */

import { isSameSheet, isStandard } from '../lib/sheet/adopt.js';
import { load, save } from '../lib/storage.js';

/** @import { Sheet } from '../protocol.js' */

const MOST_SAVED = 5;

/** The latest first. @returns {Sheet[]} */
export const savedSheets = () => load('sheets', []).filter((sheet) => typeof sheet === 'object' && sheet !== null);

/** @param {Sheet} rules @param {Sheet} [replaced] an earlier state of the same sheet */
export function saveSheet(rules, replaced = rules) {
  const sheet = { ...rules, teams: undefined };
  const others = savedSheets().filter((other) => !isSameSheet(other, rules) && !isSameSheet(other, replaced));
  save('sheets', (isStandard(sheet) ? others : [sheet, ...others]).slice(0, MOST_SAVED));
}
