/** What a card is called and what it does, in words. What may be played is the server's to say. */
import { t } from '../lib/i18n.js';
import { rankOf } from './cards.js';

/** @import { Rules } from '../protocol.js' */

/** @param {string} card */
export function cardName(card) {
  const rank = rankOf(card);
  if (rank === 'JOKER') return t('card.joker');
  return t('card.name', { rank: Number(rank) || t(`card.rank.${rank}`), suit: t(`card.suit.${card.slice(-1)}`) });
}

/**
 * The cards of one `kind` work alike and differ only in their `count`.
 * @param {string} card
 * @param {Rules} rules
 */
export function cardUse(card, rules) {
  const rank = rankOf(card);
  const count = Number(rank);
  const court = ['J', 'Q', 'K'].indexOf(rank);
  if (rank === 'JOKER') return { kind: rules.joker === 'forced' ? 'forced_joker' : 'joker', count: 0 };
  if (rank === 'A') return { kind: 'out', count: 1 };
  if (court >= 0) return { kind: 'out', count: rules.faces === 'ranked' ? 11 + court : 10 };
  if (count === 2 && rules.two === 'may_swap') return { kind: 'swap', count };
  if (count === 9 && (rules.nine === 'may_split' || rules.nine === 'must_split')) return { kind: rules.nine, count };
  return { kind: { 7: 'split', 8: 'back' }[count] ?? 'forward', count };
}

/** Two or three words. @param {string} card @param {Rules} rules */
export function cardCaption(card, rules) {
  const { kind, count } = cardUse(card, rules);
  return t(`card.caption.${kind}`, { count });
}

/** A sentence. @param {string} card @param {Rules} rules */
export function cardHelp(card, rules) {
  const { kind, count } = cardUse(card, rules);
  return t(`card.help.${kind}`, { count });
}
