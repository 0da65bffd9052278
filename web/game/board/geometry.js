/** Where every hole lies. The unit is the gap between two track holes; the origin is the centre. */

/** @typedef {{x: number, y: number}} Point */
/** @typedef {ReturnType<typeof measureBoard>} Geometry */

export const SIDE = 18;
export const IN_SPOT = 3;
export const COME_OUT = 8;
export const PEGS_EACH = 5;

const HOME = [
  [0, 1],
  [0, 2],
  [0, 3],
  [1, 3],
  [2, 3],
];
const CROSS = [
  [0, -1],
  [-1, 0],
  [1, 0],
  [0, 1],
  [0, 0],
];

/** @param {number} peg */
export const ownerOf = (peg) => Math.floor(peg / PEGS_EACH);

/** @param {string} place such as `T25` or `H2` */
export const holeOf = (place) => Number(place.slice(1));

/** @param {Point} a @param {Point} b */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @param {Point[]} points */
export const polyline = (points) => `M${points.map(({ x, y }) => `${x.toFixed(2)} ${y.toFixed(2)}`).join('L')}`;

/**
 * @param {number} size the number of seats
 * @param {number} nearSeat the seat whose side is at the bottom
 * @param {boolean} [square] for eight seats: two to each edge of a square, which fills a phone's corners too
 */
export function measureBoard(size, nearSeat, square = false) {
  // A larger board has smaller holes but more room inside, so its homes and starts grow.
  const grow = 1 + (size - 4) * 0.11;
  const seatsPerEdge = square ? 2 : 1;
  const edges = size / seatsPerEdge;
  const halfEdge = (SIDE * seatsPerEdge) / 2;
  const apothem = halfEdge / Math.tan(Math.PI / edges);
  const rim = (square ? 0.8 : 0.95) * grow;
  /** The room that large pegs need beside the track. */
  const verge = size > 4 ? 0.25 : 0;
  const fromNear = (/** @type {number} */ seat) => (seat - nearSeat + size) % size;
  const angle = (/** @type {number} */ seat) => (Math.floor(fromNear(seat) / seatsPerEdge) * 360) / edges;
  /** How many holes of its edge come before a seat's side. @param {number} seat */
  const offset = (seat) => (fromNear(seat) % seatsPerEdge) * SIDE;
  /** The slant of the joint at which a seat's side begins. @param {number} seat */
  const mitre = (seat) => (offset(seat) > 0 ? 0 : Math.tan(Math.PI / edges));

  /** @param {number} seat @param {number} along holes from its corner @param {number} inward */
  function at(seat, along, inward) {
    const turn = (angle(seat) * Math.PI) / 180;
    const [x, y] = [halfEdge - offset(seat) - along, apothem - inward];
    return { x: x * Math.cos(turn) - y * Math.sin(turn), y: x * Math.sin(turn) + y * Math.cos(turn) };
  }

  /** @param {number} peg @param {string} place @returns {Point} */
  function point(peg, place) {
    if (place[0] === 'T') return at(Math.floor(holeOf(place) / SIDE), holeOf(place) % SIDE, 0);
    if (place[0] === 'H') {
      const [along, inward] = HOME[holeOf(place) - 1];
      return at(ownerOf(peg), IN_SPOT + along * grow, verge + inward * grow);
    }
    const [along, inward] = CROSS[peg % PEGS_EACH];
    return at(ownerOf(peg), Math.max(COME_OUT, IN_SPOT + 4.6 * grow) + along * grow, verge + (2.45 + inward) * grow);
  }

  /**
   * The holes that a peg touches, both ends included; a jump has only its ends.
   * @param {{peg: number, from: string, to: string, by?: number}} move
   */
  function route({ peg, from, to, by = 0 }) {
    const places = [from];
    for (let step = 1; step < Math.abs(by); step++) {
      const homeHole = to[0] === 'H' ? holeOf(to) - (by - step) : 0;
      places.push(
        homeHole > 0 ? `H${homeHole}` : `T${(holeOf(from) + Math.sign(by) * step + track.length) % track.length}`,
      );
    }
    return [...places, to].map((place) => point(peg, place));
  }

  /** A side's corner at some depth. @param {number} seat @param {number} inward */
  const corner = (seat, inward) => at(seat, inward * mitre(seat), inward);

  /**
   * Where a peg that is wider than its hole stands beside another: out and in by turns, so that they don't overlap.
   * @param {number} hole of the track
   */
  function leaning(hole) {
    const [seat, along] = [Math.floor(hole / SIDE), hole % SIDE];
    const lean = Math.sqrt(grow ** 2 - 1) / 2;
    // There is no room on the inside of a corner.
    if (along === 0 && mitre(seat) > 0) return corner(seat, square ? -lean : -1.9 * lean);
    return at(seat, along, along % 2 ? -lean : lean);
  }

  const seats = [...Array(size).keys()];
  const track = seats.flatMap((seat) => Array.from({ length: SIDE }, (_, hole) => at(seat, hole, 0)));
  const pegs = [...Array(size * PEGS_EACH).keys()];
  const holes = [...track, ...pegs.flatMap((peg) => [point(peg, 'S'), point(peg, `H${(peg % PEGS_EACH) + 1}`)])];
  /** Room for the rim's thickness, and for a peg that leans out at an octagon's corner. */
  const margin = (edges === 8 ? 0.65 : 0.5) * grow;
  const width = 2 * Math.max(...seats.map((seat) => corner(seat, -rim).x)) + margin;
  const height = 2 * (apothem + rim) + margin;
  const measures = { size, square, seats, track, holes, grow, apothem, rim, depth: verge + 4.35 * grow, width, height };
  return { ...measures, angle, mitre, at, corner, point, leaning, route };
}
