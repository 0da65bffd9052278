/** The family's way of playing: in words, and as this browser last chose it. */

import { t } from './i18n.js';
import { load, save } from './storage.js';

/** @import { Config, Level, Rules } from '../protocol.js' */

export const SIZES = [4, 6, 8];

/** @type {Level[]} */
export const LEVELS = ['easy', 'normal', 'strong'];

/**
 * The same rules for another number of seats: pairs stay pairs, and each alone stays so.
 * @param {Rules} rules
 * @param {number} from
 * @param {number} to
 * @param {Config['team_choices']} teamChoices by size, rising, so that both lists end alike: pairs, then each alone
 * @returns {Rules}
 */
export function resizeRules({ teams, ...rules }, from, to, teamChoices) {
  const [before = [], after = []] = [teamChoices[from], teamChoices[to]];
  const resized = teams && before.includes(teams) && after.at(before.indexOf(teams) - before.length);
  return resized ? { teams: resized, ...rules } : rules;
}

/** The `size` is that of the table at which the teams were chosen. */
const remembered = () => load('house', { rules: /** @type {Rules} */ ({}), size: 4 });

/**
 * @param {Rules} rules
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

/**
 * A house rule with one of its values, as a plain sentence.
 * @param {string} key
 * @param {unknown} value
 * @param {number} size the number of seats
 */
export function ruleSentence(key, value, size) {
  if (key === 'teams') return t(`rule.teams.${value === 2 ? 'two' : value === size ? 'alone' : 'pairs'}`);
  if (typeof value === 'number' && value > 0) return t(`rule.${key}.some`, { count: value });
  return t(`rule.${key}.${value}`);
}
