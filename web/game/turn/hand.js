/** The player's cards, and for someone with several colours a summary of their other hands. */
import { h } from '../../lib/dom.js';
import { needTexts, t } from '../../lib/i18n.js';
import { pegIcon } from '../../lib/players.js';
import { cardCaption, cardName, usesNow, wordingNow } from '../cards/card-text.js';
import { cardPicture, rankOf } from '../cards/cards.js';
import { colourName } from '../words/words.js';
import { inShownOrder } from './hand-order.js';
import { isMyTurn } from './turn.js';

/** @import { TurnState } from './turn.js' */
/** @import { Playing } from '../types.js' */

needTexts('game');

/** @param {Playing} view @param {string} card */
function standingOf(view, card) {
  if (!isMyTurn(view) || view.game.phase !== 'play') return 'resting';
  const uses = usesNow(view, card);
  if (uses.some((use) => use !== 'discard')) return 'playable';
  return uses.length > 0 ? 'discardable' : 'unplayable';
}

/** @param {Playing} view @param {TurnState} turn @param {string} card @param {number} index */
function handCard(view, turn, card, index) {
  const standing = standingOf(view, card);
  return h(
    'button',
    {
      class: `hand-card ${standing}`,
      'data-key': `card-${index}`,
      'data-card': card,
      'aria-pressed': String(index === turn.state().index),
      onclick: () => turn.pickCard(index),
    },
    cardPicture(card),
    h('span', { class: 'visually-hidden' }, `${cardName(card)}, `),
    h('span', { class: 'caption' }, cardCaption(wordingNow(view, card))),
    standing === 'unplayable' && h('span', { class: 'visually-hidden' }, `. ${t('ask.unplayable')}`),
  );
}

/** With no cards to show, their room is kept. @param {Playing} view @param {TurnState} turn */
export function drawHand(view, turn) {
  const cards = view.you?.hand ?? [];
  if (cards.length > 0) return inShownOrder(cards).map(({ card, index }) => handCard(view, turn, card, index));
  return Array.from({ length: 6 }, () =>
    h('div', { class: 'hand-space' }, h('div', { class: 'card-picture' }), h('span', { class: 'caption' })),
  );
}

/** Says whose cards are shown, and lists the other colours' by rank. @param {Playing} view */
export function drawColours({ table, you }) {
  if (!you || you.seats.length < 2) return [];
  const title = (/** @type {number} */ seat) => t('table.hand_of', { colour: colourName(table, seat) });
  return [
    h('p', { class: 'shown-hand' }, pegIcon(table.seats[you.seat].colour), title(you.seat)),
    ...you.other_hands.map(({ seat, hand }) =>
      h(
        'p',
        { class: 'other-hand', role: 'img', 'aria-label': `${title(seat)}: ${hand.map(cardName).join(', ')}` },
        pegIcon(table.seats[seat].colour),
        inShownOrder(hand).map(({ card }) => h('b', null, card === 'JOKER' ? '★' : rankOf(card))),
      ),
    ),
  ];
}
