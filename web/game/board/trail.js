/** Marks a move on the board: the way each peg goes, where it lands and whom it hits. */
import { svg } from '../../lib/dom.js';
import { IN_SPOT, ownerOf, polyline } from './geometry.js';
import { drawPeg } from './pegs.js';
import { dots, stroke } from './wood.js';

/** @import { Colour } from '../../protocol.js' */
/** @import { Move } from './moves.js' */
/** @import { Geometry, Point } from './geometry.js' */

/**
 * @typedef {object} Marks
 * @property {Move[]} [last] the move just made
 * @property {Move[]} [preview] the move being chosen
 * @property {number[]} [overshoots] the pegs that the preview carries past home
 * @property {{peg: number, ring: string}[]} [halos] the pegs that can be chosen, each with a class for its ring
 * @property {number[]} [marked] the pegs that a hint or a review speaks of
 * @property {Count[]} [counts] the holes that can be chosen
 * @typedef {{peg: number, to: string, by: number, occupied: boolean}} Count
 */

const BURST = `${polyline(
  Array.from({ length: 20 }, (_, i) => {
    const reach = i % 2 ? 1.3 : 2;
    return { x: reach * Math.sin((i * Math.PI) / 10), y: reach * Math.cos((i * Math.PI) / 10) };
  }),
)}Z`;

/** Four corners round a peg. No ring would do, as rings mean a choice or a landing. */
const BRACKETS = 'M-1.5-.7v-.8h.8M.7-1.5h.8v.8M1.5.7v.8H.7M-.7 1.5h-.8V.7';

/**
 * @param {Geometry} board
 * @param {Colour[]} colours by seat
 * @param {import('./pegs.js').Pegs} pegs
 * @param {Marks} marks
 * @returns {{under: SVGElement[], over: SVGElement[]}} what goes under the pegs, and over them
 */
export function drawMarks(
  board,
  colours,
  { radius, standing },
  { last = [], preview = [], overshoots = [], halos = [], marked = [], counts = [] },
) {
  /** @param {Point} point @param {number} scale @param {(SVGElement | false)[]} shapes */
  const at = ({ x, y }, scale, shapes) => svg('g', { transform: `translate(${x} ${y})scale(${scale})` }, shapes);
  /** @param {number} peg @param {string} place @param {...(SVGElement | false)} shapes drawn for a peg of radius 1 */
  const on = (peg, place, ...shapes) => at(board.point(peg, place), radius(place), shapes);
  /** @param {number} peg @param {...SVGElement} shapes */
  const round = (peg, ...shapes) => at(standing(peg).point, standing(peg).size, shapes);
  const thickness = 2 * radius('T');
  const ring = (/** @type {string} */ name, r = 1.35) => svg('circle', { class: name, r });
  /** @param {string | number} text @param {number} y */
  const label = (text, y) => svg('text', { class: 'count-label', y }, text);

  /** @param {Move} move @param {string} name */
  function trail(move, name) {
    const points = board.route(move);
    const [from, to] = [points[0], points[points.length - 1]];
    const arc = `${polyline([from])}Q${(from.x + to.x) * 0.42} ${(from.y + to.y) * 0.42} ${to.x} ${to.y}`;
    const [way, width] = move.by ? [polyline(points), 0.6 * thickness] : [arc, 0.25 * thickness];
    return svg(
      'g',
      { class: `trail ${name} ${move.hit ? 'hit' : ''}`, 'data-colour': colours[ownerOf(move.peg)] },
      stroke('trail-edge', way, width + 0.16 * thickness),
      stroke('trail-way', way, width),
      stroke('trail-holes', dots(points), 0.3),
      move.hit && move.kind !== 'bounced'
        ? on(move.peg, move.from, stroke('burst', BURST))
        : name === 'last' && on(move.peg, move.to, ring('landed')),
    );
  }

  /** A peg about to be hit stays in sight. @param {Move} move @param {number} i */
  function ghost({ peg, to, hit, kind }, i) {
    const shown = kind === 'bounced' || (!hit && !preview[i + 1]?.hit);
    return on(peg, to, shown && svg('g', { class: 'ghost' }, drawPeg(colours[ownerOf(peg)])));
  }

  /** A number stands in its hole, or just inside the peg that is there. @param {Count} count */
  function number({ peg, to, by, occupied }) {
    const { x, y } = board.point(peg, to);
    const share = occupied ? 1 - (0.85 * thickness) / Math.hypot(x, y) : 1;
    return at({ x: x * share, y: y * share }, 0.47, [ring('count', 1), label(Math.abs(by), 0.45)]);
  }

  /** Larger than a peg, so that it shows round one that stands on the in-spot. @param {number} peg */
  const warning = (peg) =>
    at(board.at(ownerOf(peg), IN_SPOT, 0), 1.3 * radius('T'), [
      stroke('overshoot', 'M0-1.7 1.6 1.1H-1.6Z'),
      label('!', 0.7),
    ]);

  return {
    under: [
      ...last.map((move) => trail(move, 'last')),
      ...halos.map((halo) => round(halo.peg, ring('halo', 1.62), ring(`halo-ring ${halo.ring}`, 1.33))),
      ...preview.map((move) => trail(move, 'preview')),
      ...overshoots.map(warning),
      ...preview.map(({ peg, to }) => on(peg, to, ring('landing'))),
      ...marked.map((peg) => round(peg, stroke('marked-edge', BRACKETS), stroke('marked', BRACKETS))),
    ],
    over: [...counts.map(number), ...preview.map(ghost)],
  };
}
