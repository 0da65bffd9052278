/** The order in which a hand is shown: as it was dealt, or by rank if this device asks for that. */
import { load, save } from '../../lib/storage.js';
import { rankOf } from '../cards/cards.js';

const RANKS = ['A', '2', '3', '4', '5', '6', '7', '8', '9', '10', 'J', 'Q', 'K', 'JOKER'];

export const isHandSorted = () => load('sort_hand', false);

/** @param {boolean} on */
export function setHandSorted(on) {
  save('sort_hand', on);
  dispatchEvent(new Event('handorderchange'));
}

/** @param {() => void} listener @param {AbortSignal} signal */
export const onHandOrderChange = (listener, signal) => addEventListener('handorderchange', listener, { signal });

/** Each card with its index in the hand, in the order to show them. @param {string[]} hand */
export function inShownOrder(hand) {
  const cards = hand.map((card, index) => ({ card, index, rank: RANKS.indexOf(rankOf(card)) }));
  return isHandSorted() ? cards.sort((a, b) => a.rank - b.rank || a.card.localeCompare(b.card)) : cards;
}
