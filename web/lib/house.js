/** The family's way of playing: in words, and as this browser last chose it. */

import { t } from './i18n.js';
import { load, save } from './storage.js';

/** @import { Level, Rules } from '../protocol.js' */

export const SIZES = [4, 6, 8];

/** @type {Level[]} */
export const LEVELS = ['easy', 'normal', 'strong'];

/**
 * The same rules for another number of seats: pairs stay pairs, and each alone stays so.
 * @param {Rules} rules
 * @param {number} from
 * @param {number} to
 * @returns {Rules}
 */
export const resizeRules = (rules, from, to) =>
  rules.teams ? { ...rules, teams: rules.teams === from ? to : to / 2 } : rules;

/**
 * @param {Rules} rules
 * @param {number} size
 */
export const rememberRules = (rules, size) => save('house', { rules, size });

const house = () => load('house', { rules: {}, size: 4 });

export const usualSize = () => SIZES.find((size) => size === house().size) ?? 4;

/** @param {number} size */
export const usualRules = (size) => resizeRules(house().rules ?? {}, usualSize(), size);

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
