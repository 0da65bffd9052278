/** What each player did in a recorded game, and what was remarkable about it. */
import { listText, needTexts, t } from '../../lib/i18n.js';
import { ownerOf } from '../board/geometry.js';
import { movesOf } from '../board/moves.js';
import { distinctName, isSamePlayer, playerAt, playersOf } from './credits.js';
import { turnAt } from './frames.js';

/** @import { GameRecord } from '../../protocol.js' */

needTexts('result');

/** In points of the way home. */
const CLOSE_FINISH = 8;
const COMEBACK = 10;

/**
 * A row for everyone who played, with all their colours. A hit is an opponent's peg sent to start, as in a circle.
 * @param {GameRecord} record
 */
export function figuresOf(record) {
  const players = playersOf(record);
  const rows = players
    .filter((player, i) => players.findIndex((other) => isSamePlayer(player, other)) === i)
    .map((player) => {
      const seats = new Set(players.filter((other) => isSamePlayer(player, other)).map(({ seat }) => seat));
      return { player, seats: [...seats], jokers: 0, given: 0, taken: 0, discards: 0 };
    });
  /** @param {number} seat @param {number} turn */
  const rowAt = (seat, turn) => {
    const player = playerAt(record, seat, turn);
    return rows.filter((row) => isSamePlayer(row.player, player))[0];
  };
  record.hands.forEach((hand, seat) => (rowAt(seat, 0).jokers += hand.filter((card) => card === 'JOKER').length));
  record.turns.forEach(({ seat, action, draws = [] }, i) => {
    const row = rowAt(seat, i);
    if (action.kind === 'discard') row.discards++;
    for (const draw of draws) if (draw.card === 'JOKER') rowAt(draw.seat, i).jokers++;
    for (const { peg, kind } of movesOf(turnAt(record, i))) {
      if (kind !== 'sent_to_start' || record.seat_teams[ownerOf(peg)] === record.seat_teams[seat]) continue;
      row.given++;
      rowAt(ownerOf(peg), i).taken++;
    }
  });
  return rows;
}

/** Up to three sentences, the rarest things first. @param {GameRecord} record */
export function highlightsOf(record) {
  const { winner, turns } = record;
  const figures = figuresOf(record);
  /** How far the winners and their nearest rivals had got after each turn. */
  const race =
    winner === undefined
      ? []
      : turns.map(({ progress }) => ({
          winners: progress[winner],
          rivals: Math.max(...progress.filter((_, team) => team !== winner)),
        }));
  const deficit = (/** @type {typeof race[0]} */ { winners, rivals }) => rivals - winners;
  const [last, worst] = [race.at(-1), [...race].sort((one, other) => deficit(other) - deficit(one))[0]];
  /** @param {'given' | 'jokers'} figure */
  function most(figure) {
    const count = Math.max(...figures.map((row) => row[figure]));
    const names = figures.filter((row) => row[figure] === count).map(({ player }) => distinctName(record, player));
    const key = names.length > 1 ? `highlight.${figure}_each` : `highlight.${figure}`;
    return count > 1 && names.length <= 2 && t(key, { names: listText(names), count });
  }
  const sentences = [
    last && -deficit(last) <= CLOSE_FINISH && t('highlight.close', { percent: last.rivals }),
    worst && deficit(worst) >= COMEBACK && t('highlight.comeback', worst),
    most('given'),
    most('jokers'),
    turns.length > 0 && t('highlight.turns', { count: turns.length }),
  ];
  return sentences.filter((sentence) => typeof sentence === 'string').slice(0, 3);
}
