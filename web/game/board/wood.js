/** The board itself: planks, inlays and holes. Drawn once, on a layer that nothing moves over. */
import { svg } from '../../lib/dom.js';
import { COME_OUT, IN_SPOT, PEGS_EACH, polyline, SIDE } from './geometry.js';

/** @import { Geometry, Point } from './geometry.js' */

const GRAIN_LINES = 22;

/** A fixed scatter from 0 to 1, so that the grain is the same on every visit. @param {number} n */
const scatter = (n) => Math.abs(Math.sin(n * 12.9898) * 43758.5453) % 1;

/** Round dots as one path: far cheaper than a circle each. @param {Point[]} points */
export const dots = (points) => points.map((point) => `${polyline([point])}h0`).join('');

/** @param {string} name @param {string} d @param {number} [width] */
export const stroke = (name, d, width) => svg('path', { class: name, d, 'stroke-width': width });

/** @param {Geometry} board @param {string[]} colours by seat */
export function drawWood(board, colours) {
  const { seats, track, grow, rim, depth } = board;
  const outline = (/** @type {number} */ inward) => `${polyline(seats.map((seat) => board.corner(seat, inward)))}Z`;
  return [
    stroke('board-edge', outline(-rim), 0.5 * grow),
    ...seats.map((seat) => plank(board, seat)),
    stroke('board-bevel', outline(0.06 - rim), 0.1 * grow),
    stroke('board-felt', outline(depth), 0.3 * grow),
    stroke('board-felt-shade', outline(depth + 0.3 * grow), 0.3 * grow),
    stroke('board-stitch', outline(depth + 0.16 * grow), 0.06 * grow),
    stroke('board-lane', outline(0), 0.95),
    ...seats.map((seat) => inlay(board, seat, colours[seat])),
    holes(track, 0.44 + 0.14 * (grow - 1)),
  ];
}

/** @param {Geometry} board @param {number} seat */
function plank({ at, corner, rim, depth, mitre, grow }, seat) {
  const edge = [corner(seat, -rim), corner(seat + 1, -rim), corner(seat + 1, depth), corner(seat, depth)];
  const grain = Array.from({ length: GRAIN_LINES }, (_, line) => {
    const seed = seat * GRAIN_LINES + line + 1;
    const middle = -rim + 0.2 + ((line + scatter(seed)) / GRAIN_LINES) * (depth + rim - 0.4);
    const points = Array.from({ length: 19 }, (_, step) => {
      const inward = middle + 0.11 * Math.sin(step * 0.45 + seat * 2 + line * 0.3) + 0.05 * Math.sin(step + seed);
      const [from, to] = [inward * mitre(seat), SIDE - inward * mitre(seat + 1)];
      return at(seat, from + (step / 18) * (to - from), inward);
    });
    return stroke('board-grain', polyline(points), (0.015 + 0.22 * scatter(seed * 7) ** 4) * grow);
  });
  const arrows = [5.5, 13].map((along) =>
    polyline([
      at(seat, along - 0.2, -0.88 * rim),
      at(seat, along + 0.15, -0.74 * rim),
      at(seat, along - 0.2, -0.6 * rim),
    ]),
  );
  return svg(
    'g',
    null,
    stroke(seat % 2 ? 'board-plank darker' : 'board-plank', `${polyline(edge)}Z`, 0.04),
    grain,
    stroke('board-arrow', arrows.join(''), 0.08 * grow),
  );
}

/** A seat's painted home and start. @param {Geometry} board @param {number} seat @param {string} colour */
function inlay({ at, point, grow }, seat, colour) {
  const first = seat * PEGS_EACH;
  const five = [0, 1, 2, 3, 4];
  const home = five.map((i) => point(first, `H${i + 1}`));
  const start = five.map((i) => point(first + i, 'S'));
  const [inSpot, comeOut] = [at(seat, IN_SPOT, 0), at(seat, COME_OUT, 0)];
  const areas = polyline(home) + polyline([start[0], start[3]]) + polyline([start[1], start[2]]);
  const links = polyline([inSpot, home[0]]) + polyline([comeOut, start[0]]);
  return svg(
    'g',
    { 'data-colour': colour },
    stroke('inlay-edge', areas, 1.18 * grow),
    stroke('inlay-edge', dots([inSpot, comeOut]), 1.04),
    stroke('inlay', areas, 1.06 * grow),
    stroke('inlay', links, 0.26 * grow),
    stroke('inlay', dots([inSpot, comeOut]), 0.94),
    stroke('inlay-wash', areas, 0.86 * grow),
    holes([...home, ...start], 0.42 * grow),
  );
}

/** @param {Point[]} points @param {number} width */
function holes(points, width) {
  const lips = points.map(({ x, y }) => ({ x, y: y + width / 7 }));
  return svg('g', null, stroke('hole-lip', dots(lips), width * 1.05), stroke('hole', dots(points), width));
}
