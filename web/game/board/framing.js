/** Decides how large the board is drawn and which part of it is in sight. */

/** @import { Geometry, Point } from './geometry.js' */

/**
 * @typedef {object} Subject
 * @property {Point[]} points all of these must be in sight
 * @property {boolean} closeIn whether the rest of the board may go out of sight, so that small holes can be counted
 */

/** Holes that are fewer pixels apart than this are hard to count. */
const SMALL_GAP = 16;
const CLOSE_UP_GAP = 20.5;
/** A close-up that enlarges less than this is not worth losing sight of the board for. */
const LEAST_ENLARGEMENT = 1.25;
/** The room round a hole for whatever marks it, in widths of a peg. */
const MARGIN = 1.6;

/** The stretch of one axis that holds these values with a margin, cut off at the board's edges. */
function span(/** @type {number[]} */ values, /** @type {number} */ margin, /** @type {number} */ extent) {
  const from = Math.max(-extent / 2, Math.min(...values) - margin);
  const to = Math.min(extent / 2, Math.max(...values) + margin);
  return { middle: (from + to) / 2, length: to - from };
}

/**
 * @param {Geometry} board
 * @param {{width: number, height: number}} room in pixels
 * @param {Subject} subject
 * @param {boolean} zoomedByHand the board is then as large as leaves the subject in sight
 * @returns {{gap: number, zoomed: boolean, centre?: Point}} `gap` is the pixels from one hole to the next
 */
export function framing(board, room, { points, closeIn }, zoomedByHand) {
  const whole = Math.min(room.width / board.width, room.height / board.height);
  const byHand = Math.max(CLOSE_UP_GAP, whole * (1 + board.size / 5));
  if (points.length === 0) return { gap: zoomedByHand ? byHand : whole, zoomed: zoomedByHand };

  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [across, down] = [span(xs, MARGIN * board.grow, board.width), span(ys, MARGIN * board.grow, board.height)];
  const wanted = zoomedByHand ? byHand : closeIn && whole < SMALL_GAP ? CLOSE_UP_GAP : whole;
  const gap = Math.min(wanted, room.width / across.length, room.height / down.length);
  if (gap < LEAST_ENLARGEMENT * whole) return { gap: whole, zoomed: false };
  return { gap, zoomed: true, centre: { x: across.middle, y: down.middle } };
}
