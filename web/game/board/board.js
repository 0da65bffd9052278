/** The picture of a game. It is told what to show, and knows neither rules nor input. */
import { h, redraw, svg } from '../../lib/dom.js';
import { teamOf } from '../../lib/players.js';
import { needStyles } from '../../lib/styles.js';
import { cardBack, cardFace } from '../cards/cards.js';
import { measureBoard } from './geometry.js';
import { createPegs } from './pegs.js';
import { drawPlate, fitPlate, loadPlateFont } from './plates.js';
import { drawMarks } from './trail.js';
import { drawWood } from './wood.js';

/** @import { TableView } from '../../protocol.js' */
/** @import { Marks } from './trail.js' */

needStyles(import.meta.url, 'board.css');
/** @typedef {ReturnType<typeof createBoard>} Board */
/** @typedef {{nearSeat: number, square: boolean}} Shape how the board is laid out; see `measureBoard` */

/** @param {TableView} table @param {Shape} shape */
export function createBoard(table, { nearSeat, square }) {
  const geometry = measureBoard(table.size, nearSeat, square);
  const { width, height, seats } = geometry;
  const colours = seats.map((seat) => table.seats[seat].colour);
  const pegs = createPegs(geometry, colours);
  const [plates, under, over, discard, flashes] = [0, 1, 2, 3, 4].map(() => svg('g'));
  /** @type {Marks} */
  let marked = {};
  /** @type {Parameters<typeof showSeats> | undefined} */
  let seated;
  const cardScale = (geometry.apothem - geometry.depth) / (table.size === 4 ? 98 : 170);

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
  const layers = [
    layer(drawWood(geometry, colours), piles),
    layer(discard, under, plates, pegs.element, over, flashes),
  ];
  const element = h('div', { class: 'board' }, layers);

  /** @param {Marks} marks */
  function mark(marks) {
    marked = marks;
    const drawn = drawMarks(geometry, colours, pegs, marks);
    redraw(under, drawn.under);
    redraw(over, drawn.over);
  }

  const fitPlates = () => seats.map((seat) => fitPlate(geometry, seated?.[0] ?? table, seat));

  /** @param {TableView} now @param {number | undefined} turn */
  function showSeats(now, turn) {
    seated = [now, turn];
    const standing = (/** @type {number} */ seat) => ({
      onTurn: seat === turn,
      ally: teamOf(now, seat) === teamOf(now, nearSeat),
    });
    redraw(
      plates,
      fitPlates().map((plate, seat) => drawPlate(geometry, now, seat, plate, standing(seat))),
    );
  }

  // Until the page's font has come, names are measured in another.
  void loadPlateFont().then(() => seated && showSeats(...seated));

  return {
    element,
    geometry,
    layers,
    pegs,
    mark,
    showSeats,
    plateBoxes: () => fitPlates().map(({ box }) => box),

    /** @param {number} gap pixels from one hole to the next */
    resize(gap) {
      element.style.width = `${Math.floor(width * gap)}px`;
      element.style.height = `${Math.floor(height * gap)}px`;
      pegs.resize(gap);
      mark(marked);
    },

    /** @param {string | undefined} card @param {number} [thrower] the seat that it flies in from */
    showDiscard(card, thrower) {
      redraw(discard, card && lay(35, 3, cardFace(card)));
      for (const flight of discard.getAnimations()) flight.finish();
      if (thrower === undefined) return;
      const { x, y } = fitPlates()[thrower].box;
      discard.animate(
        { transform: [`translate(${x}px,${y}px) scale(.3)`, 'none'] },
        { duration: 260, easing: 'ease-out' },
      );
    },

    /** Rings spread from a hole, to draw every eye to it. @param {number} peg @param {string} place @param {'hit' | 'home'} kind */
    flash(peg, place, kind) {
      const { x, y } = geometry.point(peg, place);
      const reach = (kind === 'hit' ? 5 : 2.5) * geometry.grow;
      for (const delay of [0, 160]) {
        const ring = flashes.appendChild(svg('circle', { class: `flash ${kind}`, r: 1 }));
        const transform = [0.3, reach].map((scale) => `translate(${x}px,${y}px) scale(${scale})`);
        ring.animate({ transform, opacity: [1, 0] }, { duration: 650, delay, easing: 'ease-out' }).onfinish = () =>
          ring.remove();
      }
    },
  };
}
