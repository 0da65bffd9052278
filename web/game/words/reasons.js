/** The facts about a move that the server sends with a hint or a review, in words. */
import { capitalised, hasText, language, needTexts, t } from '../../lib/i18n.js';
import { playerName } from '../../lib/players.js';
import { ownerOf } from '../board/geometry.js';
import { rankOf } from '../cards/cards.js';
import { colourName } from './words.js';

/** @import { Advice, Fact, TableView } from '../../protocol.js' */

/**
 * @typedef {object} Voice who moves, and who reads about it
 * @property {TableView} table
 * @property {number} seat whose turn it is
 * @property {number[]} yours the reader's own seats. With none, everyone goes by name
 */

needTexts('game', 'facts');

/** @param {string} card */
function rankName(card) {
  const rank = rankOf(card);
  return rank === 'JOKER' ? t('card.joker') : Number(rank) || t(`card.rank.${rank}`);
}

/** @param {Voice} voice @param {number} owner @param {boolean} [isAnother] one of that colour has just been named */
function pegName({ table, yours }, owner, isAnother) {
  const which = isAnother ? 'another' : 'one';
  if (!yours.includes(owner)) return t(`peg.${which}.of`, { name: playerName(table, owner) });
  const colour = colourName(table, owner).toLocaleLowerCase(language());
  return t(yours.length > 1 ? `peg.${which}.your_colour` : `peg.${which}.yours`, { colour });
}

/** @param {string} key @param {Fact} fact @param {Voice} voice @param {Record<string, string>} [words] */
function sentence(key, fact, voice, words) {
  const { table, seat, yours } = voice;
  const text = t(key, {
    side: yours.includes(seat) ? t('fact.your_side') : t('fact.side_of', { name: table.seats[seat].name }),
    ...('peg' in fact && { peg: pegName(voice, ownerOf(fact.peg)) }),
    ...('other' in fact && { name: playerName(table, ownerOf(fact.other)) }),
    ...('seat' in fact && { name: playerName(table, fact.seat) }),
    ...('holes' in fact && { count: fact.holes }),
    ...('card' in fact && { card: rankName(fact.card) }),
    ...('from' in fact && { from: fact.from, to: fact.to }),
    ...words,
  });
  return capitalised(text);
}

/** A fault is what a hint would tell as avoided. @param {Fact} fact */
const isFault = ({ kind }) => hasText(`avoided.${kind}`) || hasText(`avoided.${kind}.other`);

/**
 * How two moves differ: a fault of the worse, or else a fact about the better.
 * @param {Fact} why
 * @param {Voice} voice
 * @param {{better: string, worse: string}} names what to call the two moves
 */
export const differenceText = (why, voice, { better, worse }) =>
  sentence(`fact.${why.kind}`, why, voice, { move: isFault(why) ? worse : better, worse });

/** What a hinted move does, and perhaps a further reason for it. @param {Advice} advice @param {Voice} voice */
export function adviceText({ does, why }, voice) {
  const effect = sentence(`fact.${does.kind}`, does, voice, { move: t('fact.this_move') });
  if (!why) return effect;
  if (isFault(why)) return `${effect} ${sentence(`avoided.${why.kind}`, why, voice)}`;
  const isAnother = 'peg' in does && 'peg' in why && does.peg !== why.peg && ownerOf(does.peg) === ownerOf(why.peg);
  return `${effect} ${sentence(`fact.${why.kind}`, why, voice, {
    move: t(does.kind === 'discards' ? 'fact.that' : 'fact.also'),
    ...(isAnother && { peg: pegName(voice, ownerOf(why.peg), true) }),
  })}`;
}

/** The pegs that facts speak of, to be marked on the board. @param {...(Fact | undefined)} facts */
export function pegsIn(...facts) {
  const pegs = facts.flatMap((fact) =>
    fact && 'peg' in fact ? ('other' in fact ? [fact.peg, fact.other] : fact.peg) : [],
  );
  return [...new Set(pegs)];
}
