import { t } from './i18n.js';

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
