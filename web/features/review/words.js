/** A review's figures and reasons in words. */
import { playerAt, tableOf } from '../../game/record/credits.js';
import { differenceText } from '../../game/words/reasons.js';
import { language, needTexts, t } from '../../lib/i18n.js';

/** @import { Moment } from '../../protocol.js' */
/** @import { ReviewedGame } from './fetch.js' */
/** @import { Voice } from '../../game/words/reasons.js' */
/** @import { Player } from './players.js' */

needTexts('review');

/** Luck of fewer turns than this is called ordinary. */
const NOTABLE_LUCK = 3;

/** The figures are estimates, so they are told in whole turns. @param {number} turns */
export const turnsText = (turns) =>
  turns < 0.75 ? t('review.turns.half') : t('review.turns', { count: Math.round(turns) });

/** @param {number} turns */
export const luckText = (turns) => Math.round(turns).toLocaleString(language(), { signDisplay: 'exceptZero' });

/** @param {Player} player @param {boolean} isHere they are at this device, and so may see their mistakes */
export function summaryText({ luck, choices: total, mistakes, loss }, isHere) {
  const cards = Math.abs(luck) < NOTABLE_LUCK ? 'ordinary' : luck > 0 ? 'good' : 'poor';
  const choices = [
    t('review.choices', { good: total - mistakes, total }),
    mistakes > 0 ? t('review.loss', { turns: turnsText(loss) }) : t('review.no_mistakes'),
  ];
  const luckSentence = t(`review.cards.${cards}`, { turns: turnsText(Math.abs(luck)) });
  return [...(isHere && total > 0 ? choices : []), luckSentence].join(' ');
}

/**
 * Each seat bears the name of whoever played it then, even if someone else had taken it over by the end.
 * @param {ReviewedGame} review
 * @param {Player} player
 * @param {Moment} moment one of theirs
 * @param {boolean} isReader
 * @returns {Voice}
 */
export function voiceAt({ record, seats, seat_teams, turns }, player, { turn }, isReader) {
  const named = seats.map((seated, seat) => ({ ...seated, ...playerAt(record, seat, turn) }));
  return { table: tableOf(named, seat_teams), seat: turns[turn].seat, yours: isReader ? player.seats : [] };
}

/** @param {Moment} moment @param {Voice} voice @param {boolean} isBest it is a best move, not a mistake */
export function reasonText({ why }, voice, isBest) {
  const played = t(voice.yours.length > 0 ? 'review.move.yours' : 'review.move.played');
  const names = isBest
    ? { better: t('fact.this_move'), worse: t('review.move.next_best') }
    : { better: t('review.move.better'), worse: played };
  return why ? differenceText(why, voice, names) : '';
}

/** @param {Moment} moment @param {boolean} isBest */
export const gapText = ({ turn, gap }, isBest) =>
  t(isBest ? 'review.gained' : 'review.cost', { turn: turn + 1, turns: turnsText(gap) });
