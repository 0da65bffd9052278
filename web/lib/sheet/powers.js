/** Any card's powers in words, put together from a clause for each. */

import { capitalised, needTexts, t } from '../i18n.js';

/** @import { RankPowers } from '../../protocol.js' */

needTexts('rules');

export const RANKS = ['A', '2', '3', '4', '5', '6', '7', '8', '9', '10', 'J', 'Q', 'K', 'JOKER'];

/** @param {string} rank */
export const rankName = (rank) => (Number(rank) ? rank : t(`rank.${rank}`));

/** @param {number} by */
export const walkText = (by) => t(by < 0 ? 'power.back' : 'power.ahead', { count: Math.abs(by) });

/** @param {RankPowers} powers */
const walksOf = ({ walk, other_walk }) => [walk, other_walk].flatMap((by) => by ?? []);

/** @param {string[]} ways */
const either = ([first, last]) => (last ? t('power.either', { first, last }) : first);

/** A sentence or two. @param {RankPowers} powers */
export function powersText(powers) {
  const { comes_out, split, must_split, swaps, joker, track_only, corner } = powers;
  const steps = either(walksOf(powers).map(walkText));
  const clauses = [
    comes_out && t('power.out'),
    steps && t('power.walk', { steps }),
    split && t(`power.split.${split.kind}`, { count: split.holes }),
    swaps && t('power.swap'),
    joker && t(track_only ? 'power.jump.track' : 'power.jump.any'),
    corner && t('power.corner'),
  ].flatMap((clause) => clause || []);
  const does =
    clauses.length > 0 ? clauses.reduce((first, last) => t('power.or', { first, last })) : t('power.nothing');
  const limit = must_split && steps && t(clauses.length > 2 ? 'power.no_walk' : 'power.must_split', { steps });
  return [`${capitalised(does)}.`, limit].filter(Boolean).join(' ');
}

/** What fits under a card: at most two of its uses. @param {RankPowers} powers */
export function powersCaption(powers) {
  const { comes_out, split, must_split, swaps, joker, corner } = powers;
  const walks = must_split ? [] : walksOf(powers);
  const others = Object.entries({ split, swap: swaps, jump: joker, corner }).flatMap(([use, can]) => (can ? use : []));
  if (!comes_out && others.length === 0 && walks[0] === -walks[1])
    return capitalised(t('power.short.both_ways', { count: Math.abs(walks[0]) }));
  /** @param {string} use */
  function short(use) {
    if (use !== 'split' || !split) return t(`power.short.${use}`);
    if (split.kind === 'any_colours') return t('power.short.push');
    return walks.includes(split.holes) ? t('power.short.split') : t('power.short.split_count', { count: split.holes });
  }
  const isAlone = !comes_out && walks.length + others.length === 1;
  const each = walks.map((by) => (by > 0 && !isAlone ? String(by) : walkText(by)));
  const sharesRoom = (comes_out || others.length > 0) && walks.length > 1 && walks.every((by) => by > 0);
  const counts = sharesRoom ? [each.join('/')] : each;
  const [first = t('power.short.nothing'), ...rest] = [
    ...(comes_out ? [t('power.short.out')] : []),
    ...counts,
    ...others.map(short),
  ];
  const last = rest.length > 1 ? t('power.short.more') : rest[0];
  return capitalised(last ? t('power.or', { first, last }) : first);
}
