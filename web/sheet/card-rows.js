/** The editor's row for each card: what it does in a sentence, and under that a question for each power. */

import { cardPicture } from '../game/cards/cards.js';
import { h } from '../lib/dom.js';
import { hasText, needTexts, t } from '../lib/i18n.js';
import { powersText, rankName, RANKS, walkText } from '../lib/sheet/powers.js';
import { choices, fold, row } from '../lib/widgets.js';
import { faultText } from './reading.js';
import { summary } from './summary.js';

/** @import { CardChanges, CardPowers, Config, SheetReading } from '../protocol.js' */
/** @typedef {(rank: string, change: (now: CardPowers) => CardChanges) => unknown} ChangeCard */

needTexts('sheet');

const SUITS = 'SHCD';

/**
 * @param {string} rank
 * @param {number[]} walk
 * @param {number[]} counts all that a card may walk
 * @param {ChangeCard} change
 */
function walkQuestions(rank, walk, counts, change) {
  /** @param {'walk' | 'other_walk'} power @param {number} place in the list of counts */
  function question(power, place) {
    /** @param {{target: HTMLSelectElement}} event */
    const onchange = ({ target: { value } }) =>
      change(rank, (now) => ({
        walk: [...new Set(Object.assign([...now.walk], { [place]: Number(value) }))].filter(Boolean),
      }));
    const option = (/** @type {number} */ by) =>
      h(
        'option',
        { value: by, selected: by === (walk[place] ?? 0) },
        by ? walkText(by) : t(`sheet.power.${power}.none`),
      );
    const offered = counts.filter((by) => by !== walk[1 - place]);
    const select = h('select', { 'data-key': `card-${rank}-${power}`, onchange }, [0, ...offered].map(option));
    return h('label', { class: 'walk' }, t(`sheet.power.${power}`), select);
  }
  return row(question('walk', 0), walk.length > 0 && question('other_walk', 1));
}

/**
 * @param {SheetReading} reading
 * @param {Config['sheet_values']} values
 * @param {ChangeCard} change
 */
export function cardRows({ rules, cards, powers, fault }, values, change) {
  /** @param {string} rank @param {number} index */
  function cardRow(rank, index) {
    const card = cards[rank];
    /** @param {'out' | 'split' | 'must_split' | 'swap' | 'jump' | 'corner'} power */
    const question = (power) =>
      choices({
        key: `card-${rank}-${power}`,
        title: t(`sheet.power.${power}`, { count: card.number }),
        values: values[power],
        value: card[power],
        label: (value) => (hasText(`sheet.${value}`) ? t(`sheet.${value}`) : t(`sheet.power.${power}.${value}`)),
        // Whoever turns a split off doesn't mean that it must still be made.
        choose: (value) =>
          change(rank, () => ({ [power]: value, ...(power === 'split' && value === 'none' && { must_split: false }) })),
        look: values[power].length > 2 ? 'list' : '',
      });
    const isAtFault = fault && 'rank' in fault && fault.rank === rank;
    return fold(
      `card-${rank}`,
      [
        cardPicture(rank === 'JOKER' ? rank : rank + SUITS[index % SUITS.length]),
        summary(rankName(rank), powersText(powers[rank]), rank in (rules.cards ?? {})),
      ],
      isAtFault && h('p', { class: 'problem' }, faultText(fault)),
      question('out'),
      walkQuestions(rank, card.walk, /** @type {number[]} */ (values.walk), change),
      (card.number > 1 || card.split !== 'none') && question('split'),
      (card.split !== 'none' || card.must_split) && question('must_split'),
      question('jump'),
      question('swap'),
      question('corner'),
    );
  }
  return RANKS.filter((rank) => rank !== 'JOKER' || rules.jokers !== 0).map(cardRow);
}
