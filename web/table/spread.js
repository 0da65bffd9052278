/** Finds room for a finger-sized marker at each peg, however close the pegs stand. */
import { distance } from './board/geometry.js';

/** @import { Point } from './board/geometry.js' */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */

const GRID = 8;
const COST_OF_HIDING_A_PEG = 26;

/**
 * @param {Point[]} anchors the pegs to be marked, in pixels
 * @param {object} room
 * @param {number} room.width
 * @param {number} room.height
 * @param {number} room.size a marker's width and height
 * @param {Point[]} room.pegs better left in sight
 * @param {Box[]} room.taken never covered
 * @returns {Point[]} each marker's centre: its anchor itself, if that is clear
 */
export function spread(anchors, { width, height, size, pegs, taken }) {
  const half = size / 2;
  /** @type {Point[]} */
  const placed = [];
  const overlap = (/** @type {Point} */ a, /** @type {Point} */ b) =>
    Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y)) <= size;
  /** @param {Point} spot */
  const isFree = ({ x, y }) =>
    x >= half &&
    y >= half &&
    x <= width - half &&
    y <= height - half &&
    !placed.some((other) => overlap(other, { x, y })) &&
    !taken.some((box) => x + half > box.left && x - half < box.right && y + half > box.top && y - half < box.bottom);

  const inPlace = anchors.map(
    (anchor) => isFree(anchor) && !anchors.some((other) => other !== anchor && overlap(anchor, other)),
  );
  placed.push(...anchors.filter((_, i) => inPlace[i]));

  return anchors.map((anchor, i) => {
    if (inPlace[i]) return anchor;
    let best = { spot: anchor, cost: Infinity };
    for (let x = half; x < width; x += GRID) {
      for (let y = half; y < height; y += GRID) {
        const spot = { x, y };
        const away = distance(spot, anchor);
        if (away >= best.cost || !isFree(spot)) continue;
        const hidden = pegs.filter((peg) => distance(peg, spot) < half + 4).length;
        const crowding = anchors.filter((other) => distance(other, spot) < size * 0.85).length;
        // Towards the middle, a marker leaves the track in sight.
        const outward = distance(spot, { x: width / 2, y: height / 2 }) * 0.35;
        const cost = away + outward + (hidden + 8 * crowding) * COST_OF_HIDING_A_PEG;
        if (cost < best.cost) best = { spot, cost };
      }
    }
    placed.push(best.spot);
    return best.spot;
  });
}
