/** How some rules differ from the standard game, in sentences. */

import { listText, needTexts, t } from '../i18n.js';
import { powersText, rankName, RANKS } from './powers.js';

/** @import { Sheet, TableView } from '../../protocol.js' */

needTexts('rules');

/** The keys in the order of a printed sheet. */
export const ORDER = [
  ...['teams', 'decks', 'jokers', 'hand', 'draw', 'faces', 'nine', 'two', 'joker', 'team_pegs', 'partner_hit'],
  ...['partner_on_in_spot', 'home_entry', 'split_finishes', 'pegs_home', 'one_out', 'mercy', 'words', 'pieces'],
];

/** The ranks that each of these keys speaks of. Its sentence may be false once `cards` changes one of them. */
const RANKS_OF = { faces: ['J', 'Q', 'K'], nine: ['9'], two: ['2'] };

/**
 * A rule with one of its values, as a plain sentence.
 * @param {string} key
 * @param {unknown} value
 * @param {number} size the number of seats
 */
export function ruleSentence(key, value, size) {
  if (key === 'teams') return t(`rule.teams.${value === 2 ? 'two' : value === size ? 'alone' : 'pairs'}`);
  if (typeof value === 'number' && value > 0) return t(`rule.${key}.some`, { count: value });
  return t(`rule.${key}.${value}`);
}

/** Whether a key can make any difference, given the others. @param {string} key @param {Sheet} rules */
export const matters = (key, { partner_hit = 'in_spot', jokers }) =>
  key === 'partner_on_in_spot' ? partner_hit === 'in_spot' : key !== 'joker' || jokers !== 0;

/**
 * The cards come first, as they are what a newcomer trips over. Without `powers` they are only named.
 * @param {{rules: Sheet, size: number, powers?: TableView['powers']}} table
 */
export function differences({ rules, size, powers }) {
  const cards = Object.keys(rules.cards ?? {});
  const overruled = Object.entries(RANKS_OF).filter(
    ([key, ranks]) => key in rules && ranks.some((it) => cards.includes(it)),
  );
  const changed = RANKS.filter((rank) => cards.includes(rank) || overruled.some(([, ranks]) => ranks.includes(rank)));
  const inPlay = changed.filter((rank) => rank !== 'JOKER' || rules.jokers !== 0);
  const aboutCards = powers
    ? inPlay.map((rank) => t('rules.card', { card: rankName(rank), does: powersText(powers[rank]) }))
    : inPlay.slice(0, 1).map(() => t('rules.cards', { cards: listText(inPlay.map(rankName)) }));
  const told = ['name', 'cards', ...overruled.map(([key]) => key)];
  const others = Object.entries(rules).filter(
    ([key, value]) => value !== undefined && !told.includes(key) && matters(key, rules),
  );
  others.sort(([one], [other]) => ORDER.indexOf(one) - ORDER.indexOf(other));
  return [...aboutCards, ...others.map(([key, value]) => ruleSentence(key, value, size))];
}
