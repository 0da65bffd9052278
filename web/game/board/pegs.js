/** The pegs, and how they travel. */
import { svg } from '../../lib/dom.js';
import { COLOUR_SHAPES } from '../../lib/players.js';
import { holeOf, ownerOf, PEGS_EACH } from './geometry.js';

/** @import { Colour, Relocation } from '../../protocol.js' */
/** @import { Geometry, Point } from './geometry.js' */
/** @typedef {Record<number, string>} Places */
/** @typedef {ReturnType<typeof createPegs>} Pegs */

const HOLE_MS = 105;
const JUMP_MS = 420;
/** The radius of a peg that is as wide as the gap between two holes. */
const FITTING_RADIUS = 0.51;
/** With holes this many pixels apart, such a peg is large enough. */
const AMPLE_GAP = 19;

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

  /** @type {Places} */
  let shown = {};
  let fitsTrack = board.grow === 1;

  /** @param {string} place */
  const radius = (place) => FITTING_RADIUS * (fitsTrack && place[0] === 'T' ? 1 : board.grow);

  /** @param {number} peg @param {Places} places */
  function centre(peg, places) {
    const place = places[peg];
    if (fitsTrack || place[0] !== 'T') return board.point(peg, place);
    const { length } = board.track;
    const beside = [1, length - 1].map((step) => `T${(holeOf(place) + step) % length}`);
    const crowded = Object.values(places).some((other) => beside.includes(other));
    return crowded ? board.leaning(holeOf(place)) : board.point(peg, place);
  }

  /** @param {Point} point @param {number} size */
  const pose = ({ x, y }, size, lift = 0) => `translate(${x}px,${y - lift}px) scale(${size * (1 + lift)})`;

  function draw() {
    for (const [key, place] of Object.entries(shown)) {
      const { dataset, style } = pegs[Number(key)];
      if (dataset.place !== place) Object.assign(dataset, { peg: key, place });
      style.transform = pose(centre(Number(key), shown), radius(place));
    }
  }

  return {
    element,
    radius,
    centre,

    /** Where a peg is drawn now, and its radius. @param {number} peg */
    standing: (peg) => ({ point: centre(peg, shown), size: radius(shown[peg]) }),

    /** On a small board pegs are wider than the holes, to be seen at all. @param {number} gap pixels between holes */
    resize(gap) {
      fitsTrack = board.grow === 1 || gap >= AMPLE_GAP;
      draw();
    },

    /** Stops every peg, in these places. @param {Places} places */
    set(places) {
      for (const animation of element.getAnimations({ subtree: true })) animation.finish();
      shown = { ...places };
      draw();
    },

    /**
     * Hops hole by hole, or jumps in one arc.
     * @param {Relocation} move
     * @param {number} speed 1 is unhurried
     * @param {() => void} [onHole] called at each hole that it touches
     */
    travel(move, speed, onHole) {
      const points = board.route(move);
      const size = radius(move.to);
      const frames = points.flatMap((point, i) => {
        const next = points[i + 1];
        const over = next && pose({ x: (point.x + next.x) / 2, y: (point.y + next.y) / 2 }, size, move.by ? 0.25 : 1);
        return (over ? [pose(point, size), over] : [pose(point, size)]).map((transform) => ({ transform }));
      });
      shown[move.peg] = move.to;
      draw();
      element.append(pegs[move.peg]);
      const duration = (move.by ? HOLE_MS * (Math.abs(move.by) + 1) : JUMP_MS) / speed;
      const animation = pegs[move.peg].animate(frames, { duration, easing: move.by ? 'linear' : 'ease-in-out' });
      const hops = points.length - 1;
      const timers = onHole ? points.slice(1).map((_, i) => setTimeout(onHole, (duration * (i + 0.8)) / hops)) : [];
      return new Promise((done) => (animation.onfinish = animation.oncancel = done)).then(() =>
        timers.forEach(clearTimeout),
      );
    },
  };
}
