/** Finds room for a finger-sized marker at each peg, however close the pegs stand. */
import { distance } from '../board/geometry.js';

/** @import { Point } from '../board/geometry.js' */
/** @typedef {Point & {width: number, height: number}} Box a box by its centre */

const GRID = 8;
const COST_OF_HIDING_A_POINT = 14;

/** @param {Box} a @param {Box} b */
const overlap = (a, b) =>
  Math.abs(a.x - b.x) <= (a.width + b.width) / 2 && Math.abs(a.y - b.y) <= (a.height + b.height) / 2;

/** @param {Box} box @param {Point[]} points @param {number} margin */
const countUnder = ({ x, y, width, height }, points, margin) =>
  points.filter((point) => Math.abs(point.x - x) < width / 2 + margin && Math.abs(point.y - y) < height / 2 + margin)
    .length;

/**
 * @param {Box[]} markers each at its peg, in pixels
 * @param {object} room
 * @param {number} room.width
 * @param {number} room.height
 * @param {Point[]} room.inSight pegs and holes that are better left in sight
 * @param {Box[]} room.taken never covered
 * @param {boolean} [room.aside] no marker may stay on its peg
 * @returns {Box[]} each marker's place: the very box that was given, if it stays on its peg
 */
export function spread(markers, { width, height, inSight, taken, aside }) {
  const placed = [...taken];
  const middle = { x: width / 2, y: height / 2 };
  /** @param {Box} box */
  const isFree = (box) =>
    Math.abs(box.x - middle.x) <= (width - box.width) / 2 &&
    Math.abs(box.y - middle.y) <= (height - box.height) / 2 &&
    !placed.some((other) => overlap(other, box));

  const stays = markers.map(
    (marker) => !aside && isFree(marker) && !markers.some((other) => other !== marker && overlap(marker, other)),
  );
  placed.push(...markers.filter((_, i) => stays[i]));

  return markers.map((marker, i) => {
    if (stays[i]) return marker;
    let best = { box: marker, cost: Infinity };
    for (let x = marker.width / 2; x < width; x += GRID) {
      for (let y = marker.height / 2; y < height; y += GRID) {
        const box = { ...marker, x, y };
        // Towards the middle, a marker leaves the track in sight.
        const away = distance(box, marker) + 0.35 * distance(box, middle);
        if (away >= best.cost || !isFree(box)) continue;
        const cost = away + (countUnder(box, inSight, 5) + 8 * countUnder(box, markers, 12)) * COST_OF_HIDING_A_POINT;
        if (cost < best.cost) best = { box, cost };
      }
    }
    placed.push(best.box);
    return best.box;
  });
}
