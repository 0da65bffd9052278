/** The pegs, and how they travel. */
import { svg } from '../../lib/dom.js';
import { COLOUR_SHAPES } from '../../lib/players.js';
import { PEGS_EACH, ownerOf } from './geometry.js';

/** @import { Colour, Relocation } from '../../protocol.js' */
/** @import { Geometry, Point } from './geometry.js' */

const HOLE_MS = 105;
const JUMP_MS = 420;

/** @param {Geometry} board */
export const pegRadius = ({ grow }) => 0.51 * grow;

/** A turned peg of radius 1, seen from a little in front. @param {Colour} colour */
export const drawPeg = (colour) =>
  svg(
    'g',
    { class: 'peg', 'data-colour': colour },
    svg('ellipse', { class: 'peg-shadow', cx: 0.22, cy: 0.42, rx: 1.05, ry: 0.95 }),
    svg('circle', { class: 'peg-body', cy: 0.16, r: 0.96 }),
    svg('circle', { class: 'peg-side', cy: 0.16, r: 0.96 }),
    svg('circle', { class: 'peg-body', cy: -0.14, r: 0.96 }),
    svg('path', { class: 'peg-shine', d: 'M-.74-.34A.77.77 0 0 1 .1-.9' }),
    svg('path', { class: 'peg-shape', d: COLOUR_SHAPES[colour], transform: 'translate(0 -.1)scale(.55)' }),
  );

/** @param {Geometry} board @param {Colour[]} colours by seat */
export function createPegs(board, colours) {
  const pegs = Array.from({ length: board.size * PEGS_EACH }, (_, peg) => drawPeg(colours[ownerOf(peg)]));
  const element = svg('g', null, pegs);

  /** @param {Point} point */
  const pose = ({ x, y }, lift = 0) => `translate(${x}px,${y - lift}px) scale(${pegRadius(board) * (1 + lift)})`;

  /** @param {number} peg @param {string} place */
  function put(peg, place) {
    if (pegs[peg].dataset.place === place) return;
    Object.assign(pegs[peg].dataset, { peg, place });
    pegs[peg].style.transform = pose(board.point(peg, place));
  }

  return {
    element,

    /** Stops every peg, in these places. @param {Record<number, string>} places */
    set(places) {
      for (const animation of element.getAnimations({ subtree: true })) animation.finish();
      pegs.forEach((_, peg) => put(peg, places[peg]));
    },

    /** Hops hole by hole, or jumps in one arc. @param {Relocation} move @param {number} pace 1 is unhurried */
    travel(move, pace) {
      const points = board.route(move);
      const frames = points.flatMap((point, i) => {
        const next = points[i + 1];
        const over = next && pose({ x: (point.x + next.x) / 2, y: (point.y + next.y) / 2 }, move.by ? 0.25 : 1);
        return (over ? [pose(point), over] : [pose(point)]).map((transform) => ({ transform }));
      });
      put(move.peg, move.to);
      element.append(pegs[move.peg]);
      const duration = (move.by ? HOLE_MS * (Math.abs(move.by) + 1) : JUMP_MS) / pace;
      const animation = pegs[move.peg].animate(frames, { duration, easing: move.by ? 'linear' : 'ease-in-out' });
      return new Promise((done) => (animation.onfinish = animation.oncancel = done));
    },
  };
}
