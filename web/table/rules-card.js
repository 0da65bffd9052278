/** The rules on one screen, as this table plays them. */
import { openDialog } from '../lib/dialog.js';
import { h, loadStyle } from '../lib/dom.js';
import { ruleSentence } from '../lib/house.js';
import { t } from '../lib/i18n.js';
import { cardHelp, cardName, cardUse } from './card-text.js';
import { cardPicture } from './cards.js';

/** @import { Rules } from '../protocol.js' */

const ONE_OF_EACH = ['AS', 'JD', 'QC', 'KH', '2C', '3D', '4S', '5H', '6C', '9D', '10S', '7H', '8S', 'JOKER'];

/** Cards that work alike share a row. @param {Rules} rules */
function cardRows(rules) {
  /** @type {Map<string, string[]>} */
  const rows = new Map();
  for (const card of ONE_OF_EACH) {
    const { kind, count } = cardUse(card, rules);
    const counts = rules.faces === 'ranked' ? '11, 12, 13' : count;
    const text =
      kind === 'forward'
        ? t('guide.numbers')
        : kind === 'out' && count > 1
          ? t('card.help.out', { count: counts })
          : cardHelp(card, rules);
    rows.set(text, [...(rows.get(text) ?? []), card]);
  }
  return [...rows].flatMap(([text, cards]) => [
    h('dt', null, cards.map(cardPicture), h('span', { class: 'visually-hidden' }, cards.map(cardName).join(', '))),
    h('dd', null, text),
  ]);
}

/** @param {Rules} rules @param {number} size */
export async function openRulesCard(rules, size) {
  await loadStyle(new URL('cards.css', import.meta.url));
  const house = Object.entries(rules).map(([key, value]) => h('li', null, ruleSentence(key, value, size)));
  const { element } = openDialog({
    title: t('guide.title'),
    content: [
      h('dl', null, cardRows(rules)),
      h(
        'div',
        null,
        h(
          'ul',
          null,
          ['goal', 'discard', 'hit', 'home', 'partner'].map((topic) => h('li', null, t(`guide.${topic}`))),
        ),
        house.length > 0 && [h('h3', null, t('guide.house')), h('ul', { class: 'house' }, house)],
      ),
    ],
  });
  element.classList.add('rules-card');
}
