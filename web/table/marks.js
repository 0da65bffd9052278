/** Decides what the board marks: the move being chosen, or else the last one made and where the viewer was hit. */
import { isPeg } from './choice.js';
import { hitsSuffered, logged, movesOf, relocations } from './moves.js';
import { stepOf } from './options.js';

/** @import { Marks } from './board/trail.js' */
/** @import { Choice } from './choice.js' */
/** @import { Turn } from './moves.js' */
/** @import { Playing } from './table.js' */

/** @param {Playing} view @param {Choice} choice @param {Turn | undefined} acted the turn being acted out @returns {Marks} */
export function marksFor(view, { action, options, taken, unmarked }, acted) {
  const { pegs } = view.game;
  const play = action ?? taken[1]?.actions[0];
  const preview = play?.kind === 'play' ? relocations(play, pegs, action ? undefined : 1) : [];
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
  const earlierHits = acted ? [] : hitsSuffered(view).filter(({ peg }) => !last.some((move) => move.peg === peg));
  return { last: preview.length > 0 ? [] : [...earlierHits, ...last], preview, overshoots, halos, counts };
}
