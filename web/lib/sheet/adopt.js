/** The words for rules that differ from the standard game. They load only at a table that has such rules. */

import { rewordTexts } from '../i18n.js';
import { loaded } from '../loading.js';

/** @import { Sheet } from '../../protocol.js' */

/** @type {{current?: typeof import('./wording.js')}} */
export const sheetWording = {};

/** @type {Sheet} */
let adopted = {};

/** @param {Sheet} rules */
export const isStandard = (rules) => Object.values(rules).every((value) => value === undefined);

/** @param {unknown} value @returns {unknown} */
const inOrder = (value) =>
  value?.constructor === Object
    ? Object.entries(value)
        .sort()
        .map(([key, inner]) => [key, inOrder(inner)])
    : value;

/** Whether two sheets are the same but for their teams and names. @param {...Sheet} sheets */
export function isSameSheet(...sheets) {
  if (sheets[0] === sheets[1]) return true;
  const [one, other] = sheets.map((rules) => JSON.stringify(inOrder({ ...rules, teams: 0, name: '' })));
  return one === other;
}

/**
 * From now on the page speaks and draws as these rules do. With no rules, it goes back to the standard words.
 * @param {Sheet} [rules]
 * @returns {Promise<unknown> | undefined} a promise only if their words must be loaded first
 */
export function adoptSheet(rules = {}) {
  adopted = rules;
  if (!sheetWording.current && !isStandard(rules)) {
    return loaded(import('./wording.js')).then((wording) => {
      sheetWording.current = wording;
      return adoptSheet(adopted);
    });
  }
  document.documentElement.dataset.pieces = rules.pieces ?? 'pegs';
  rewordTexts(sheetWording.current?.rewording(rules));
}
