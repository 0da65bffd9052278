/** Finds room for a finger-sized marker at each peg, however close the pegs stand. */
import { distance } from '../board/geometry.js';

/** @import { Point } from '../board/geometry.js' */
/** @typedef {Point & {width: number, height: number}} Box a box by its centre */

const GRID = 6;
/** A marker's button is larger than what is drawn of it, by this many pixels on each side. options.css agrees. */
const UNSEEN_RIM = 6;
/** Costs are in pixels of distance from the peg. Hiding what matters costs more than any distance. */
const COST_OF_HIDING = 10_000;
const COST_OF_A_HOLE = 14;
const COST_OF_CROSSING_A_NAME = 200;
const COST_OF_ANOTHER_MARKERS_PEG = 110;

/** @param {Box} a @param {Box} b */
const overlap = (a, b) =>
  Math.abs(a.x - b.x) <= (a.width + b.width) / 2 && Math.abs(a.y - b.y) <= (a.height + b.height) / 2;

/** @param {Box} box @param {Point[]} points @param {number} margin */
const countUnder = ({ x, y, width, height }, points, margin) =>
  points.filter((point) => Math.abs(point.x - x) < width / 2 + margin && Math.abs(point.y - y) < height / 2 + margin)
    .length;

/** @param {Point} a @param {Point} b */
const pointsBetween = (a, b) =>
  Array.from({ length: 12 }, (_, i) => ({ x: a.x + ((b.x - a.x) * i) / 12, y: a.y + ((b.y - a.y) * i) / 12 }));

/**
 * @param {Box[]} markers each at its peg, in pixels
 * @param {object} room
 * @param {number} room.width
 * @param {number} room.height
 * @param {Box[]} room.keptClear pegs and landings, which are hidden only if there is no other room
 * @param {Box[]} room.names the same, and better not crossed by a marker's line
 * @param {Point[]} room.holes better left in sight
 * @param {boolean} [room.aside] no marker may stay on its peg
 * @returns {(Box & {hides?: boolean})[]} each marker's place: the very box that was given, if it stays on its peg
 */
export function spread(markers, { width, height, keptClear, names, holes, aside }) {
  /** @type {Box[]} */
  const placed = [];
  const middle = { x: width / 2, y: height / 2 };
  /** @param {Box} box */
  const isFree = (box) =>
    Math.abs(box.x - middle.x) <= (width - box.width) / 2 &&
    Math.abs(box.y - middle.y) <= (height - box.height) / 2 &&
    !placed.some((other) => overlap(other, box));

  /** @param {Box} box @param {Point} peg */
  function costOfCovering(box, peg) {
    const drawn = { ...box, width: box.width - 2 * UNSEEN_RIM, height: box.height - 2 * UNSEEN_RIM };
    return (
      COST_OF_HIDING * [...keptClear, ...names].filter((other) => overlap(other, drawn)).length +
      COST_OF_CROSSING_A_NAME * names.filter((name) => countUnder(name, pointsBetween(box, peg), 2) > 0).length +
      COST_OF_A_HOLE * countUnder(drawn, holes, 5) +
      COST_OF_ANOTHER_MARKERS_PEG * countUnder(box, markers, 12)
    );
  }

  const stays = markers.map(
    (marker) => !aside && isFree(marker) && !markers.some((other) => other !== marker && overlap(marker, other)),
  );
  placed.push(...markers.filter((_, i) => stays[i]));

  return markers.map((marker, i) => {
    if (stays[i]) return marker;
    const spots = [];
    for (let x = marker.width / 2; x < width; x += GRID) {
      for (let y = marker.height / 2; y < height; y += GRID) {
        const box = { x, y, width: marker.width, height: marker.height };
        // Too near, a marker would hide its line and pass for a peg. Towards the middle, it leaves the track in sight.
        const reach = distance(box, marker);
        spots.push({ box, away: reach + 3 * Math.max(0, 1.5 * marker.height - reach) + 0.35 * distance(box, middle) });
      }
    }
    let best = { box: marker, cost: Infinity };
    for (const { box, away } of spots.sort((a, b) => a.away - b.away)) {
      if (away >= best.cost) break;
      const cost = isFree(box) ? away + costOfCovering(box, marker) : Infinity;
      if (cost < best.cost) best = { box, cost };
    }
    placed.push(best.box);
    return best.cost < COST_OF_HIDING ? best.box : { ...best.box, hides: true };
  });
}
