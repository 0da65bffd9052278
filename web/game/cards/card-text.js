/** What a card is called and what it does, in words. What it does is the server's to say. */
import { needTexts, t } from '../../lib/i18n.js';
import { rankOf } from './cards.js';

/** @import { TableView, View } from '../../protocol.js' */

needTexts('game');
/** @typedef {{kind: string, count: number}} Wording picks a card's texts; cards of one `kind` differ only in `count` */

/** @param {string} card */
export function cardName(card) {
  const rank = rankOf(card);
  if (rank === 'JOKER') return t('card.joker');
  return t('card.name', { rank: Number(rank) || t(`card.rank.${rank}`), suit: t(`card.suit.${card.slice(-1)}`) });
}

/** By what its rank can do on any turn. @param {TableView['powers']} powers @param {string} card @returns {Wording} */
export function usualWording(powers, card) {
  const { joker, comes_out, swaps, split, walk } = powers[rankOf(card)];
  const count = Math.abs(walk ?? split?.holes ?? 0);
  if (joker) return { kind: 'joker', count };
  if (comes_out) return { kind: 'out', count };
  if (swaps) return { kind: 'swap', count };
  if (split) return { kind: !split.backward ? 'split' : walk ? 'may_split' : 'must_split', count };
  return { kind: walk && walk < 0 ? 'back' : 'forward', count };
}

/** What a card can do on this turn; nothing off turn. @param {View} view @param {string} card */
export const usesNow = ({ you }, card) => you?.cards.find((entry) => entry.card === card)?.can ?? [];

/** As usual, unless on this turn it brings a peg out although its rank can't. @param {View} view @param {string} card */
export function wordingNow(view, card) {
  const usual = usualWording(view.table.powers, card);
  const byMercy = usesNow(view, card).includes('come_out') && usual.kind !== 'out' && usual.kind !== 'joker';
  return byMercy ? { kind: 'mercy', count: 0 } : usual;
}

/** Two or three words. @param {Wording} wording */
export const cardCaption = ({ kind, count }) => t(`card.caption.${kind}`, { count });

/** A sentence. @param {Wording} wording */
export const cardHelp = ({ kind, count }) => t(`card.help.${kind}`, { count });
