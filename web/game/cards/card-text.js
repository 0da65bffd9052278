/** What a card is called and what it does, in words. What it does is the server's to say. */
import { needTexts, t } from '../../lib/i18n.js';
import { sheetWording } from '../../lib/sheet/adopt.js';
import { rankOf } from './cards.js';

/** @import { RankPowers, TableView, View } from '../../protocol.js' */

needTexts('game');
/**
 * @typedef {object} Wording picks a card's texts
 * @property {string} kind cards of one kind differ only in `count`, except those of the kind `sheet`
 * @property {number} count
 * @property {RankPowers} [powers] for the kind `sheet`, whose texts are put together from them
 */

/** @param {string} card */
export function cardName(card) {
  const rank = rankOf(card);
  if (rank === 'JOKER') return t('card.joker');
  return t('card.name', { rank: Number(rank) || t(`card.rank.${rank}`), suit: t(`card.suit.${card.slice(-1)}`) });
}

/** The kinds of card that have texts of their own. @param {RankPowers} powers */
function kindOf({ comes_out, walk = 0, split, swaps, joker, ...rare }) {
  const uses = [comes_out, split, swaps, joker].filter(Boolean).length;
  if (uses > 1 || Object.values(rare).some(Boolean)) return undefined;
  if (joker) return !walk && 'joker';
  if (split?.kind === 'opposite') return walk === split.holes ? 'may_split' : !walk && 'must_split';
  if (split) return split.kind === 'forward' && walk === split.holes && 'split';
  if (walk <= 0) return walk === -8 && uses === 0 && 'back';
  return comes_out ? 'out' : swaps ? 'swap' : 'forward';
}

/** By what its rank can do on any turn. @param {TableView['powers']} byRank @param {string} card @returns {Wording} */
export function usualWording(byRank, card) {
  const powers = byRank[rankOf(card)];
  const [kind, count] = [kindOf(powers), powers.split?.holes ?? Math.abs(powers.walk ?? 0)];
  return kind ? { kind, count } : { kind: 'sheet', count, powers };
}

/** What a card can do on this turn; nothing off turn. @param {View} view @param {string} card */
export const usesNow = ({ you }, card) => you?.cards.find((entry) => entry.card === card)?.can ?? [];

/** As usual, unless on this turn it brings a peg out although its rank can't. @param {View} view @param {string} card */
export function wordingNow(view, card) {
  const { powers } = view.table;
  const byMercy = usesNow(view, card).includes('come_out') && !powers[rankOf(card)].comes_out;
  const usual = usualWording(powers, card);
  if (byMercy) return { kind: 'mercy', count: 0 };
  // A card that must usually be split doesn't have to be on a turn when it can be walked.
  return usual.powers && usesNow(view, card).includes('walk')
    ? { ...usual, powers: { ...usual.powers, must_split: false } }
    : usual;
}

/** Two or three words. @param {Wording} wording */
export const cardCaption = ({ kind, count, powers }) =>
  powers ? (sheetWording.current?.powersCaption(powers) ?? '') : t(`card.caption.${kind}`, { count });

/** A sentence. @param {Wording} wording */
export const cardHelp = ({ kind, count, powers }) =>
  powers ? (sheetWording.current?.powersText(powers) ?? '') : t(`card.help.${kind}`, { count });
