/** The family's way of playing, as this browser last chose it. */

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
