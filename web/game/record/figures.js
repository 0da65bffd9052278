/** What each player did in a recorded game, and what was remarkable about it. */
import { listText, needTexts, t } from '../../lib/i18n.js';
import { ownerOf } from '../board/geometry.js';
import { isStruck, movesOf } from '../board/moves.js';
import { creditName, playerAt, playersOf } from './credits.js';
import { turnAt } from './frames.js';

/** @import { GameRecord } from '../../protocol.js' */

needTexts('result');

/** In points of the way home. */
const CLOSE_FINISH = 8;
const COMEBACK = 10;

/** A row for everyone who played. @param {GameRecord} record */
export function figuresOf(record) {
  const rows = playersOf(record).map((player) => ({ player, turns: 0, jokers: 0, given: 0, taken: 0, discards: 0 }));
  /** @param {number} seat @param {number} turn */
  const rowAt = (seat, turn) => {
    const player = playerAt(record, seat, turn);
    return rows.find((row) => row.player === player) ?? rows.filter((row) => row.player.seat === seat)[0];
  };
  record.hands.forEach((hand, seat) => (rowAt(seat, 0).jokers += hand.filter((card) => card === 'JOKER').length));
  record.turns.forEach(({ seat, action, draws = [] }, i) => {
    const row = rowAt(seat, i);
    row.turns++;
    if (action.kind === 'discard') row.discards++;
    for (const draw of draws) if (draw.card === 'JOKER') rowAt(draw.seat, i).jokers++;
    for (const { peg } of movesOf(turnAt(record, i)).filter(isStruck)) {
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
  /** How far the winners were ahead of their nearest rivals after each turn. */
  const leads =
    winner === undefined
      ? []
      : turns.map(({ progress }) => progress[winner] - Math.max(...progress.filter((_, team) => team !== winner)));
  const [margin, deficit] = [leads.at(-1) ?? Infinity, -Math.min(0, ...leads)];
  /** @param {'given' | 'jokers'} figure */
  function most(figure) {
    const count = Math.max(...figures.map((row) => row[figure]));
    const names = figures.filter((row) => row[figure] === count).map(({ player }) => creditName(player));
    const listed = listText([...new Set(names)]);
    return count > 1 && names.length <= 2 && t(`highlight.${figure}`, { names: listed, count });
  }
  const sentences = [
    margin <= CLOSE_FINISH && t('highlight.close', { percent: 100 - margin }),
    deficit >= COMEBACK && t('highlight.comeback', { count: deficit }),
    most('given'),
    most('jokers'),
    turns.length > 0 && t('highlight.turns', { count: turns.length }),
  ];
  return sentences.filter((sentence) => sentence !== false).slice(0, 3);
}
