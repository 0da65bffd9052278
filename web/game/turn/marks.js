/** Decides what the board marks: the move being chosen, or else the last one made and where the viewer was hit. */
import { logged, movesOf, suffered } from '../board/moves.js';
import { chosenMoves, isPeg, stepOf } from './choice.js';

/** @import { Geometry } from '../board/geometry.js' */
/** @import { Marks } from '../board/trail.js' */
/** @import { Choice, Option } from './choice.js' */
/** @import { Turn } from '../board/moves.js' */
/** @import { Playing } from '../types.js' */

/** @param {Playing} view @param {Choice} choice @param {Turn | undefined} acted the turn being acted out @returns {Marks} */
export function marksFor(view, choice, acted) {
  const { action, options, taken, unmarked } = choice;
  const { pegs } = view.game;
  const play = action ?? taken[1]?.actions[0];
  const preview = chosenMoves(choice, pegs);
  const overshoots =
    play?.kind === 'play' ? play.overshoots?.filter((peg) => preview.some((move) => move.peg === peg)) : [];
  const movers = [...(action ? [] : [...options, ...unmarked]), ...taken].filter(
    (option) => isPeg(option) && !(action && option.kind === 'target'),
  );
  const counts = options
    .filter((option) => option.kind === 'distance' && !taken.includes(option))
    .map(stepOf)
    .map((step) => ({ ...step, occupied: step.to[0] === 'T' && Object.values(pegs).includes(step.to) }));
  const halos = movers.map(({ peg }) => ({ peg, place: pegs[peg] }));
  const last = movesOf(
    acted ??
      logged(view)
        .filter((event) => event.type === 'play')
        .at(-1),
  );
  const earlierHits = acted ? [] : suffered(view).filter(({ peg }) => !last.some((move) => move.peg === peg));
  return { last: preview.length > 0 ? [] : [...earlierHits, ...last], preview, overshoots, halos, counts };
}

/**
 * What a close-up should show: the whole move if it fits, or else its latest step. While a peg is still to be picked
 * there is none, as that peg may be anywhere.
 * @param {Geometry} board
 * @param {Choice} choice
 * @param {Marks} marks
 */
export function closeUpsFor(board, { options, taken }, { preview = [], counts = [] }) {
  const isOpen = (/** @type {Option} */ { kind, depth }) =>
    kind !== 'distance' && kind !== 'discard' && !taken.some((pick) => isPeg(pick) && pick.depth >= depth);
  if (options.some(isOpen) || preview.length + counts.length === 0) return [];
  const numbers = counts.map(({ peg, to }) => board.point(peg, to));
  const ways = preview
    .filter(({ hit }) => !hit)
    .map((move) => (move.by ? board.route(move) : [board.point(move.peg, move.to)]));
  // The numbers belong to the first step of a split.
  const latest = (numbers.length > 0 ? ways[0] : ways.at(-1)) ?? [];
  return [
    [...ways.flat(), ...numbers],
    [...latest, ...numbers],
  ];
}
