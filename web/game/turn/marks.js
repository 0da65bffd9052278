/** Decides what the board marks: the move being chosen, or else the last one made and where the viewer was hit. */
import { logged, movesOf, suffered } from '../board/moves.js';
import { sideOf } from '../words/words.js';
import { chosenMoves, isPeg, isSwap, overshootsOf, stepOf } from './choice.js';
import { isTarget } from './labels.js';

/** @import { Subject } from '../board/framing.js' */
/** @import { Geometry } from '../board/geometry.js' */
/** @import { Marks } from '../board/trail.js' */
/** @import { Choice, Option } from './choice.js' */
/** @import { Places, Turn } from '../board/moves.js' */
/** @import { Playing } from '../types.js' */

/** Whether an option asks for a peg, or its owner, and none has been picked for that yet. @param {Option} option @param {Choice} choice */
const isOpen = ({ kind, depth }, { taken }) =>
  !['distance', 'way', 'discard'].includes(kind) && !taken.some((pick) => isPeg(pick) && pick.depth >= depth);

/** The class of the ring round a target, or round an opponent's peg to push. @param {Playing} view @param {Option} option */
export function ringOf(view, option) {
  const side = sideOf(view, option.peg);
  return isTarget(option) ? (isSwap(option) ? 'swap' : side) : side === 'opponent' ? side : '';
}

/** @param {Playing} view @param {Choice} choice @param {Turn | undefined} acted the turn being acted out @returns {Marks} */
export function marksFor(view, choice, acted) {
  const { action, options, taken, unmarked } = choice;
  const { pegs } = view.game;
  const preview = chosenMoves(choice, pegs);
  const overshoots = overshootsOf(choice);
  const open = [...options, ...(action ? [] : unmarked)].filter((option) => !action || isOpen(option, choice));
  const ringed = [...new Set([...open, ...taken.filter(({ kind }) => kind === 'peg')])].filter(isPeg);
  const counts = options
    .filter((option) => option.kind === 'distance' && !taken.includes(option))
    .map(stepOf)
    .filter(({ by }) => by !== 0)
    .map((step) => ({ ...step, occupied: step.to[0] === 'T' && Object.values(pegs).includes(step.to) }));
  const halos = ringed.map((option) => ({ peg: option.peg, ring: ringOf(view, option) }));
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
 * What must be in sight: every hole of the preview, with each hit peg's own way, and every number and marked peg.
 * While a peg is still to be picked the board stays whole, as that peg may be anywhere.
 * @param {Geometry} board
 * @param {Places} pegs
 * @param {Choice} choice
 * @param {Marks} marks
 * @returns {Subject}
 */
export function subjectFor(board, pegs, choice, { preview = [], counts = [], marked = [] }) {
  const points = [
    ...preview.flatMap(board.route),
    ...counts.map(({ peg, to }) => board.point(peg, to)),
    ...marked.map((peg) => board.point(peg, pegs[peg])),
  ];
  return { points, closeIn: !choice.options.some((option) => isOpen(option, choice)) };
}
