/** The rules on one screen, as this table plays them. */
import { openDialog } from '../../lib/dialog.js';
import { h } from '../../lib/dom.js';
import { needTexts, t } from '../../lib/i18n.js';
import { differences } from '../../lib/sheet/differences.js';
import { list } from '../../lib/widgets.js';
import { cardHelp, cardName, usualWording } from '../cards/card-text.js';
import { cardPicture, rankOf } from '../cards/cards.js';
import { guideText, TOPICS } from './guide.js';

/** @typedef {Pick<import('../../protocol.js').TableView, 'rules' | 'size' | 'powers'>} Table */

needTexts('game', 'guide');

const FACES = ['JD', 'QC', 'KH'];
const ONE_OF_EACH = ['AS', ...FACES, '2C', '3D', '4S', '5H', '6C', '9D', '10S', '7H', '8S', 'JOKER'];

/** Each text about a card, with the cards that it is true of. @param {Table} table */
export function cardTexts({ rules, powers }) {
  const faces = FACES.map((card) => usualWording(powers, card));
  const counts = [...new Set(faces.map(({ count }) => count))];
  const facesShareRow = faces.every(({ kind }) => kind === 'out') && counts.length === faces.length;
  /** @type {Map<string, string[]>} */
  const rows = new Map();
  for (const card of ONE_OF_EACH.filter((each) => each !== 'JOKER' || rules.jokers !== 0)) {
    const wording = usualWording(powers, card);
    const isNumber = wording.kind === 'forward' && wording.count === Number(rankOf(card));
    const shared = facesShareRow && FACES.includes(card) && t('card.help.out', { count: counts.join(', ') });
    const text = isNumber ? t('guide.numbers') : shared || cardHelp(wording);
    rows.set(text, [...(rows.get(text) ?? []), card]);
  }
  return rows;
}

/** The cards, and then the other rules. Put them in an element of class `rules-card`. @param {Table} table */
export function rulesContent(table) {
  const rows = [...cardTexts(table)].flatMap(([text, cards]) => [
    h('dt', null, cards.map(cardPicture), h('span', { class: 'visually-hidden' }, cards.map(cardName).join(', '))),
    h('dd', null, text),
  ]);
  const basics = TOPICS.map((topic) => guideText(table, topic)).filter(Boolean);
  // The rows have said what the cards do.
  const house = differences({ ...table, powers: undefined });
  return [
    h('dl', null, rows),
    h('div', null, list(basics, ''), house.length > 0 && [h('h3', null, t('guide.house')), list(house, 'house')]),
  ];
}

/** @param {Table} table @param {string} [makeOwn] the address at which the reader can make rules of their own */
export function openRulesCard(table, makeOwn) {
  const [cards, others] = rulesContent(table);
  if (makeOwn) others.append(h('a', { class: 'button quiet', href: makeOwn }, t('guide.own')));
  openDialog({ title: table.rules.name ?? t('guide.title'), content: [cards, others] }).element.classList.add(
    'rules-card',
  );
}
