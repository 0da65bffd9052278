/** The rules on one screen, as this table plays them. */
import { openDialog } from '../../lib/dialog.js';
import { h } from '../../lib/dom.js';
import { ruleSentence } from '../../lib/house.js';
import { needTexts, t } from '../../lib/i18n.js';
import { cardHelp, cardName, usualWording } from '../cards/card-text.js';
import { cardPicture } from '../cards/cards.js';
import { guideText, TOPICS } from './guide.js';

/** @import { TableView } from '../../protocol.js' */
/** @import { Wording } from '../cards/card-text.js' */

needTexts('game', 'guide');

const ONE_OF_EACH = ['AS', 'JD', 'QC', 'KH', '2C', '3D', '4S', '5H', '6C', '9D', '10S', '7H', '8S', 'JOKER'];

/** Cards that work alike share a row. @param {TableView['powers']} powers */
function cardRows(powers) {
  const wordings = ONE_OF_EACH.map((card) => ({ card, ...usualWording(powers, card) }));
  const isFaceCard = (/** @type {Wording} */ { kind, count }) => kind === 'out' && count > 1;
  const faceCounts = [...new Set(wordings.filter(isFaceCard).map(({ count }) => count))].join(', ');
  /** @type {Map<string, string[]>} */
  const rows = new Map();
  for (const wording of wordings) {
    const shared = isFaceCard(wording) ? t('card.help.out', { count: faceCounts }) : undefined;
    const text = wording.kind === 'forward' ? t('guide.numbers') : (shared ?? cardHelp(wording));
    rows.set(text, [...(rows.get(text) ?? []), wording.card]);
  }
  return [...rows].flatMap(([text, cards]) => [
    h('dt', null, cards.map(cardPicture), h('span', { class: 'visually-hidden' }, cards.map(cardName).join(', '))),
    h('dd', null, text),
  ]);
}

/** @param {Pick<TableView, 'rules' | 'size' | 'powers'>} table */
export function openRulesCard({ rules, size, powers }) {
  const basics = TOPICS.map((topic) => guideText({ rules, size }, topic)).filter(Boolean);
  const house = Object.entries(rules).map(([key, value]) => h('li', null, ruleSentence(key, value, size)));
  const { element } = openDialog({
    title: t('guide.title'),
    content: [
      h('dl', null, cardRows(powers)),
      h(
        'div',
        null,
        h(
          'ul',
          null,
          basics.map((text) => h('li', null, text)),
        ),
        house.length > 0 && [h('h3', null, t('guide.house')), h('ul', { class: 'house' }, house)],
      ),
    ],
  });
  element.classList.add('rules-card');
}
