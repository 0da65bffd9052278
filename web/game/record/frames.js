/** Reads a game's record into what the replay shows. */

/** @import { GameRecord } from '../../protocol.js' */
/** @import { Places, Turn } from '../board/moves.js' */
/** @typedef {{pegs: Places, hands: string[][], turn?: Turn, discard_top?: string}} Frame */

/** A recorded turn as the event that it was. @param {GameRecord} record @param {number} index @returns {Turn} */
export function turnAt({ turns, turn_details }, index) {
  const { seat, action, moves = [], reshuffle } = turns[index];
  const played = { seat, card: 'card' in action ? action.card : '', reshuffled: Boolean(reshuffle) };
  if (action.kind !== 'play') return { type: 'discard', ...played };
  return { type: 'play', ...played, moves, effects: turn_details[index].effects };
}

/** The game at the deal, and after each turn. @param {GameRecord} record @returns {Frame[]} */
export function framesOf(record) {
  /** @type {Frame[]} */
  const frames = [{ pegs: { ...record.pegs.flat() }, hands: record.hands }];
  for (const [index, { seat, moves = [], kept, draws = [], reshuffle }] of record.turns.entries()) {
    const before = frames[index];
    const pegs = { ...before.pegs, ...Object.fromEntries(moves.map(({ peg, to }) => [peg, to])) };
    const drawn = (/** @type {number} */ holder) =>
      draws.filter((draw) => draw.seat === holder).map(({ card }) => card);
    const hands = before.hands.map((hand, holder) => [...(holder === seat ? kept : hand), ...drawn(holder)]);
    const turn = turnAt(record, index);
    frames.push({ pegs, hands, turn, discard_top: reshuffle ? undefined : turn.card });
  }
  return frames;
}
