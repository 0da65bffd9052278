import { svg } from '../lib/dom.js';
import { COLOUR_SHAPES } from '../lib/players.js';

/** @import { Colour } from '../protocol.js' */

/** @type {(Colour | undefined)[]} */
const PEGS = [
  'blue',
  undefined,
  'yellow',
  'green',
  undefined,
  undefined,
  undefined,
  'purple',
  undefined,
  'orange',
  'red',
];
const CAP = 'M-19 12-22-8Q-29-8-31-2Q-27-24-10-5Q-9-20 0-28Q9-20 10-5Q27-24 31-2Q29-8 22-8L19 12Z';

/**
 * @param {number} angle
 * @param {string} corner
 * @param {SVGElement[]} face
 */
const card = (angle, corner, ...face) =>
  svg(
    'g',
    { class: 'hero-card', transform: `translate(170 260)rotate(${angle})translate(0 -185)` },
    svg('rect', { x: -42, y: -62, width: 84, height: 122, rx: 8 }),
    svg('text', { x: -35, y: -42 }, corner),
    face,
  );

/**
 * @param {Colour | undefined} colour
 * @param {number} hole
 */
const peg = (colour, hole) =>
  svg(
    'g',
    { class: 'hero-peg', 'data-colour': colour, transform: `translate(${25 + 29 * hole} 150)` },
    svg('ellipse', { rx: 7, ry: 3.5 }),
    colour && [
      svg('path', { d: 'M-4.5 1Q0 4 4.5 1L7-22H-7Z' }),
      svg('circle', { cy: -30, r: 13 }),
      svg('path', { class: 'mark', d: COLOUR_SHAPES[colour], transform: 'translate(0 -30)scale(7)' }),
      svg('path', { class: 'shine', d: 'M-10-33A10 10 0 0 1-3-40' }),
    ],
  );

/** A fan of cards behind a side of the board. */
export const hero = () =>
  svg(
    'svg',
    { class: 'hero-art', viewBox: '0 0 340 182', 'aria-hidden': true },
    card(-20, 'A', svg('path', { fill: '#c4281f', d: COLOUR_SHAPES.red, transform: 'translate(-4 0)scale(22)' })),
    card(
      20,
      '',
      svg('path', { fill: '#c4281f', d: COLOUR_SHAPES.purple, transform: 'translate(4 0)scale(22)' }),
      svg('text', { x: 21, y: -42 }, '7'),
    ),
    card(
      0,
      '★',
      svg('path', { fill: '#6b3a9c', d: CAP }),
      svg('path', { class: 'bells', d: 'M-31 1h0M0-29h0M31 1h0M-17 15H17' }),
      svg('text', { class: 'word', y: 42 }, 'JOKER'),
    ),
    svg('rect', { fill: '#8a5a2b', y: 146, width: 340, height: 34, rx: 10 }),
    svg('rect', { fill: '#e0b070', y: 134, width: 340, height: 34, rx: 10 }),
    svg('path', { class: 'grain', d: 'M8 141q70-3 150 0t172-1M14 161q90 3 160 0t150 1' }),
    PEGS.map(peg),
  );
