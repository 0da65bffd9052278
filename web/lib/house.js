/** The family's way of playing: as this browser last chose it. */

import { load, save } from './storage.js';

/** @import { Config, Level, Sheet } from '../protocol.js' */

export const SIZES = [4, 6, 8];

/** @type {Level[]} */
export const LEVELS = ['easy', 'normal', 'strong'];

/**
 * The same rules for another number of seats: pairs stay pairs, and each alone stays so.
 * @param {Sheet} rules
 * @param {number} from
 * @param {number} to
 * @param {Config['team_choices']} teamChoices by size, rising, so that both lists end alike: pairs, then each alone
 * @returns {Sheet}
 */
export function resizeRules({ teams, ...rules }, from, to, teamChoices) {
  const [before = [], after = []] = [teamChoices[from], teamChoices[to]];
  const resized = teams && before.includes(teams) && after.at(before.indexOf(teams) - before.length);
  return resized ? { teams: resized, ...rules } : rules;
}

/** The `size` is that of the table at which the teams were chosen. */
const remembered = () => load('house', { rules: /** @type {Sheet} */ ({}), size: 4 });

/**
 * @param {Sheet} rules
 * @param {number} [size] only if the teams were chosen too. Otherwise those remembered before are kept
 */
export function rememberRules(rules, size) {
  const old = remembered();
  save('house', size ? { rules, size } : { rules: { ...rules, teams: old.rules?.teams }, size: old.size });
}

/**
 * The rules last chosen here. They name the teams only for a `size` that a board has.
 * @param {Config['team_choices']} teamChoices
 * @param {number} [size]
 */
export function usualRules(teamChoices, size = 0) {
  const house = remembered();
  return resizeRules(house.rules ?? {}, house.size, size, teamChoices);
}

/** @returns {Level} */
export const usualLevel = () => LEVELS.find((level) => level === String(load('level', ''))) ?? 'normal';
