/** The editor's rows for the rules that belong to no card. */

import { h } from '../lib/dom.js';
import { needTexts, t } from '../lib/i18n.js';
import { matters, ORDER, ruleSentence } from '../lib/sheet/differences.js';
import { choices, fold } from '../lib/widgets.js';
import { summary } from './summary.js';

/** @import { Sheet } from '../protocol.js' */

needTexts('rules', 'sheet');

/** The keys that are asked elsewhere: `nine` and `two` are only two of the things that a card's row can say. */
const ASKED_BY_CARDS = ['nine', 'two', 'out', 'walk', 'split', 'must_split', 'swap', 'jump', 'corner'];
export const WORDS = ['words', 'pieces'];

/** The keys that get a plain question each. @param {Record<string, unknown[]>} values */
export function questionKeys(values) {
  const keys = new Set([...ORDER, ...Object.keys(values)]);
  return [...keys].filter((key) => key in values && ![...ASKED_BY_CARDS, ...WORDS].includes(key));
}

/**
 * @param {string[]} keys
 * @param {{rules: Sheet, size: number, values: Record<string, unknown[]>, teamsNote?: Node | false}} sheet
 * @param {(key: string, value: unknown) => unknown} change
 */
export function questionRows(keys, { rules, size, values, teamsNote }, change) {
  const overruled = ['J', 'Q', 'K'].some((rank) => rules.cards?.[rank]?.walk) && t('sheet.faces.changed');
  /** @param {string} key */
  function question(key) {
    const [title, [standard]] = [t(`rule.${key}`), values[key]];
    const value = /** @type {Record<string, unknown>} */ (rules)[key] ?? standard;
    const label = (/** @type {unknown} */ each) => ruleSentence(key, each, size);
    const choose = (/** @type {unknown} */ each) => change(key, each);
    return fold(
      `rule-${key}`,
      summary(title, [label(value), key === 'faces' && overruled].filter(Boolean).join(' '), value !== standard),
      choices({ key, title, values: values[key], value, label, choose, look: 'list' }),
      key === 'teams' && teamsNote,
    );
  }
  return h('div', { class: 'rule-list questions' }, keys.filter((key) => matters(key, rules)).map(question));
}
