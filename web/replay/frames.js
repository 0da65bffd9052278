/** Reads a game's record into what the replay shows. */
import { ownerOf } from '../table/board/geometry.js';

/** @import { GameRecord } from '../protocol.js' */
/** @import { Places, Turn } from '../table/moves.js' */
/** @typedef {{pegs: Places, hands: string[][], turn?: Turn, discard_top?: string}} Frame */

/** The game at the deal, and after each turn. @param {GameRecord} record @returns {Frame[]} */
export function framesOf(record) {
  /** @type {Frame[]} */
  const frames = [{ pegs: { ...record.pegs.flat() }, hands: record.hands }];
  for (const { seat, action, moves = [], kept, draws = [], reshuffle } of record.turns) {
    const before = frames[frames.length - 1];
    const pegs = { ...before.pegs, ...Object.fromEntries(moves.map(({ peg, to }) => [peg, to])) };
    const drawn = (/** @type {number} */ holder) =>
      draws.filter((draw) => draw.seat === holder).map(({ card }) => card);
    const hands = before.hands.map((hand, holder) => [...(holder === seat ? kept : hand), ...drawn(holder)]);
    const played = { seat, card: 'card' in action ? action.card : '', reshuffled: Boolean(reshuffle) };
    /** @type {Turn} */
    const turn = action.kind === 'play' ? { type: 'play', ...played, moves } : { type: 'discard', ...played };
    frames.push({ pegs, hands, turn, discard_top: reshuffle ? undefined : played.card });
  }
  return frames;
}

/** A player's figures for the whole game. @param {GameRecord} record @param {number} seat */
export function figuresOf({ hands, turns }, seat) {
  const own = turns.filter((turn) => turn.seat === seat);
  const drawn = turns.flatMap(({ draws = [] }) => draws).filter((draw) => draw.seat === seat);
  const hits = (/** @type {typeof turns} */ some) => some.flatMap(({ moves = [] }) => moves).filter(({ hit }) => hit);
  return {
    jokers: [...hands[seat], ...drawn.map(({ card }) => card)].filter((card) => card === 'JOKER').length,
    given: hits(own).length,
    taken: hits(turns).filter(({ peg }) => ownerOf(peg) === seat).length,
    discards: own.filter(({ action }) => action.kind === 'discard').length,
  };
}
