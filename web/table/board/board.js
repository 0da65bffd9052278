/** The picture of a game. It is told what to show, and knows neither rules nor input. */
import { h, redraw, svg } from '../../lib/dom.js';
import { cardBack, cardFace } from '../cards.js';
import { measureBoard } from './geometry.js';
import { createPegs } from './pegs.js';
import { drawPlate, plateCentre } from './plates.js';
import { drawMarks } from './trail.js';
import { drawWood } from './wood.js';

/** @import { TableView } from '../../protocol.js' */
/** @import { Marks } from './trail.js' */
/** @typedef {ReturnType<typeof createBoard>} Board */

/** @param {TableView} table @param {number} nearSeat */
export function createBoard(table, nearSeat) {
  const geometry = measureBoard(table.size, nearSeat);
  const { width, height, seats } = geometry;
  const colours = seats.map((seat) => table.seats[seat].colour);
  const pegs = createPegs(geometry, colours);
  const [plates, under, over, discard] = [0, 1, 2, 3].map(() => svg('g'));
  const cardScale = (geometry.apothem - geometry.depth) / (table.size === 4 ? 94 : 125);

  /** @param {number} x @param {number} tilt @param {SVGElement} card */
  const lay = (x, tilt, card) =>
    svg('g', { transform: `scale(${cardScale})translate(${x})rotate(${tilt})translate(-30 -42)` }, card);
  /** @param {...(SVGElement | SVGElement[])} children */
  const layer = (...children) =>
    svg('svg', { viewBox: `${-width / 2} ${-height / 2} ${width} ${height}`, 'aria-hidden': true }, ...children);

  const piles = [
    lay(35, 0, svg('rect', { class: 'pile-space', width: 60, height: 84, rx: 6 })),
    ...[-4, 2, -1].map((tilt) => lay(-35, tilt, cardBack())),
  ];
  const element = h(
    'div',
    { class: 'board' },
    layer(drawWood(geometry, colours), piles),
    layer(discard, under, plates, pegs.element, over),
  );

  return {
    element,
    geometry,
    pegs,

    /** @param {TableView} now @param {number | undefined} turn */
    showSeats(now, turn) {
      const standing = (/** @type {number} */ seat) => ({
        onTurn: seat === turn,
        ally: (seat - nearSeat) % now.teams === 0,
      });
      redraw(
        plates,
        seats.map((seat) => drawPlate(geometry, now, seat, standing(seat))),
      );
    },

    /** @param {string | undefined} card @param {number} [thrower] the seat that it flies in from */
    showDiscard(card, thrower) {
      redraw(discard, card && lay(35, 3, cardFace(card)));
      for (const flight of discard.getAnimations()) flight.finish();
      if (thrower === undefined) return;
      const { x, y } = plateCentre(geometry, thrower);
      discard.animate(
        { transform: [`translate(${x}px,${y}px) scale(.3)`, 'none'] },
        { duration: 260, easing: 'ease-out' },
      );
    },

    /** @param {Marks} marks */
    mark(marks) {
      const drawn = drawMarks(geometry, colours, marks);
      redraw(under, drawn.under);
      redraw(over, drawn.over);
    },
  };
}
