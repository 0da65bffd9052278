/** The name plate at each side. */
import { svg } from '../../lib/dom.js';
import { COLOUR_SHAPES, playerName } from '../../lib/players.js';
import { polyline, SIDE } from './geometry.js';
import { stroke } from './wood.js';

/** @import { TableView } from '../../protocol.js' */
/** @import { Geometry } from './geometry.js' */

/** Plates are drawn for a font of this size and scaled, as browsers set tiny fonts badly. */
const FONT = 20;
const TWO_LINE_SIZE = 0.68;
const LEAST_SIZE = 0.55;
const ruler = document.createElement('canvas').getContext('2d');

/** @param {string} text */
function measure(text) {
  if (ruler) ruler.font = `600 ${FONT}px system-ui, sans-serif`;
  return ruler?.measureText(text).width ?? 0;
}

/** @param {string} name @param {number} room */
function shorten(name, room) {
  const letters = [...name];
  if (measure(name) <= room) return name;
  while (letters.length > 1 && measure(`${letters.join('')}…`) > room) letters.pop();
  return `${letters.join('')}…`;
}

/**
 * Fits a name to a plate: in smaller type, then on two lines, and only then cut short.
 * @param {string} name
 * @param {number} room
 * @returns {{lines: string[], size: number, width: number}} `size` is a share of the full type's
 */
function fit(name, room) {
  const widest = (/** @type {string[]} */ lines) => Math.max(...lines.map(measure));
  const breaks = [...name.matchAll(/[ -]/g)].map(({ index }) => [
    name.slice(0, index + 1).trim(),
    name.slice(index + 1),
  ]);
  const [halves] = breaks.sort((a, b) => widest(a) - widest(b));
  const whole = halves && measure(name) * TWO_LINE_SIZE > room ? halves : [name];
  const size = Math.max(LEAST_SIZE, Math.min(whole.length > 1 ? TWO_LINE_SIZE : 1, room / widest(whole)));
  const lines = whole.map((line) => shorten(line, Math.ceil(room / size)));
  return { lines, size, width: widest(lines) * size };
}

/** @param {TableView} table @param {number} seat */
export const isOffline = (table, seat) => table.seats[seat]?.connected === false && !table.presence_unknown;

/** In the middle of the felt that borders the seat's side. @param {Geometry} board @param {number} seat */
export function plateCentre({ size, at, depth, grow, mitre }, seat) {
  const inward = depth + (size === 4 ? 0.42 : 0.75) * grow;
  const shift = (inward + 0.75 * grow) * (mitre(seat) - mitre(seat + 1));
  return at(seat, (SIDE + shift) / 2, inward);
}

/**
 * @param {Geometry} board
 * @param {TableView} table
 * @param {number} seat
 * @param {{onTurn: boolean, ally: boolean}} standing
 */
export function drawPlate(board, table, seat, { onTurn, ally }) {
  const { colour } = table.seats[seat];
  const { x, y } = plateCentre(board, seat);
  const angle = board.angle(seat);
  const upright = angle > 90 && angle < 270 ? angle - 180 : angle;
  const scale = (board.size === 4 ? 0.74 : board.grow) / FONT;
  const { lines, size, width } = fit(playerName(table, seat), board.size === 4 ? 150 : board.square ? 86 : 116);
  const half = width / 2 + 21;
  const edge = polyline([board.corner(seat, -board.rim), board.corner(seat + 1, -board.rim)]);
  return svg(
    'g',
    {
      class: ['plate', onTurn && 'on-turn', ally && 'ally', isOffline(table, seat) && 'offline']
        .filter(Boolean)
        .join(' '),
      'data-colour': colour,
    },
    onTurn && stroke('plate-lamp', edge, 0.3 * board.grow),
    svg(
      'g',
      { transform: `translate(${x} ${y})rotate(${upright})scale(${scale})` },
      svg('rect', { class: 'plate-face', x: -half, y: -15, width: 2 * half, height: 30, rx: 6 }),
      svg('rect', { class: 'plate-colour', x: 3 - half, y: -12, width: 24, height: 24, rx: 4 }),
      svg('path', {
        class: 'peg-shape',
        d: COLOUR_SHAPES[colour],
        transform: `translate(${15 - half})rotate(${-upright})scale(8)`,
      }),
      isOffline(table, seat) && stroke('plate-strike', `M${4 - half} 11l22-22`),
      lines.map((line, i) =>
        svg('text', { x: 12, y: FONT * size * (0.85 + i - lines.length / 2), 'font-size': FONT * size }, line),
      ),
    ),
  );
}
