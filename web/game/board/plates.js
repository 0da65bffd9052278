/** The name plate at each side. Every name is upright. */
import { svg } from '../../lib/dom.js';
import { COLOUR_SHAPES, playerName } from '../../lib/players.js';
import { polyline, SIDE } from './geometry.js';
import { stroke } from './wood.js';

/** @import { TableView } from '../../protocol.js' */
/** @import { Geometry } from './geometry.js' */

/** Plates are drawn for a font of this size and scaled, as browsers set tiny fonts badly. */
const FONT = 20;
const FONT_FACE = `700 ${FONT}px 'Nunito Sans', system-ui, sans-serif`;
const TWO_LINE_SIZE = 0.8;
const LEAST_SIZE = 0.55;
/** What a plate needs beside its name, for the colour and the margins. */
const PADDING = 40;
const ruler = document.createElement('canvas').getContext('2d');

/** Resolves even if the font can't be had. */
export const loadPlateFont = () => document.fonts.load(FONT_FACE).catch(() => {});

/** @param {string} text */
function measure(text) {
  if (ruler) ruler.font = FONT_FACE;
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

/** The widest that a plate may be, in holes, without reaching the piles or another plate. @param {Geometry} board */
const widestPlate = ({ size, square }) => (size === 4 ? 6.4 : size === 6 ? 7.8 : square ? 8.6 : 8.8);

/**
 * A plate lies on the felt, against the middle of its seat's side.
 * @param {Geometry} board
 * @param {number} seat
 * @param {number} width
 * @param {number} height
 */
function plateCentre({ size, at, angle, depth, mitre }, seat, width, height) {
  const turn = (angle(seat) * Math.PI) / 180;
  const [inX, inY] = [Math.sin(turn), -Math.cos(turn)];
  const along = (SIDE + depth * (mitre(seat) - mitre(seat + 1))) / 2;
  if (Math.abs(inX) < 0.01) return at(seat, along, depth + height / 2 - 0.1);
  // Four seats leave no room beside the piles, so there a plate lies past the start, and reaches onto the wood.
  if (size === 4) return at(seat, 11.85, Math.max(depth, 1.45 + width / 2));
  const { x, y } = at(seat, along, depth - 0.1);
  return { x: x + (Math.sign(inX) * (width + height * Math.abs(inY / inX))) / 2, y };
}

/** A seat's name as its plate has it, and the plate's box on the board. @param {Geometry} board @param {TableView} table @param {number} seat */
export function fitPlate(board, table, seat) {
  const scale = (board.size === 4 ? 0.74 : board.grow) / FONT;
  const name = fit(playerName(table, seat), widestPlate(board) / scale - PADDING);
  const [width, height] = [(name.width + PADDING) * scale, (name.lines.length > 1 ? 38 : 30) * scale];
  return { ...name, scale, box: { ...plateCentre(board, seat, width, height), width, height } };
}

/**
 * @param {Geometry} board
 * @param {TableView} table
 * @param {number} seat
 * @param {ReturnType<typeof fitPlate>} plate
 * @param {{onTurn: boolean, ally: boolean}} standing
 */
export function drawPlate(board, table, seat, { lines, size, scale, box }, { onTurn, ally }) {
  const { colour } = table.seats[seat];
  const [width, height] = [box.width / scale, box.height / scale];
  const [left, top] = [-width / 2, -height / 2];
  const face = { x: left, y: top, width, height, rx: 7 };
  const isInCall = table.call?.includes(seat);
  const edge = polyline([board.corner(seat, -board.rim), board.corner(seat + 1, -board.rim)]);
  return svg(
    'g',
    {
      class: ['plate', onTurn && 'on-turn', ally && 'ally', isOffline(table, seat) && 'offline']
        .filter(Boolean)
        .join(' '),
      'data-colour': colour,
      'data-seat': seat,
    },
    onTurn && stroke('plate-lamp', edge, 0.3 * board.grow),
    svg(
      'g',
      { transform: `translate(${box.x} ${box.y})scale(${scale})` },
      isInCall && svg('rect', { class: 'plate-glow', fill: 'none', ...face }),
      svg('rect', { class: 'plate-face', ...face }),
      isInCall && svg('circle', { class: 'plate-call', cx: -left - 3, cy: top + 3, r: 6 }),
      svg('rect', { class: 'plate-colour', x: left + 4, y: -11, width: 22, height: 22, rx: 4 }),
      svg('path', { class: 'peg-shape', d: COLOUR_SHAPES[colour], transform: `translate(${left + 15})scale(7.5)` }),
      isOffline(table, seat) && stroke('plate-strike', `M${left + 4} 11l22-22`),
      lines.map((line, i) =>
        svg('text', { x: 12, y: FONT * size * (0.85 + i - lines.length / 2), 'font-size': FONT * size }, line),
      ),
    ),
  );
}
