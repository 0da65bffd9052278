import { svg } from '../lib/dom.js';
import { COLOUR_SHAPES } from '../lib/players.js';
import { needStyles } from '../lib/styles.js';

/** @import { Colour } from '../protocol.js' */

needStyles(import.meta.url, 'board-picture.css');

/**
 * A picture of the board, with a peg on each side that is taken.
 * @param {number} size
 * @param {Record<number, {colour: Colour}>} [seats]
 */
export function boardPicture(size, seats) {
  const edge = size === 6 ? 42 : 46;
  const across = (/** @type {number} */ depth) => depth * Math.tan(Math.PI / size);
  const [inner, track, radius] = [edge - 26, edge - 4.5, size === 4 ? 7.5 : 6.5];
  const side = (/** @type {number} */ seat) => {
    const angle = (360 * seat) / size;
    const colour = seats?.[seat]?.colour;
    return svg(
      'g',
      { transform: `rotate(${angle})`, 'data-colour': colour },
      svg('path', {
        class: 'plank',
        d: `M${across(edge)} ${edge}H${-across(edge)}L${-across(inner)} ${inner}H${across(inner)}Z`,
      }),
      svg('path', { class: 'holes', pathLength: 72 / size, d: `M${across(track)} ${track}H${-across(track)}` }),
      seats &&
        svg(
          'g',
          { class: colour ? 'taken' : 'free', transform: `translate(0 ${edge - 16})rotate(${-angle})` },
          svg('circle', { r: radius }),
          colour ? svg('path', { d: COLOUR_SHAPES[colour], transform: 'scale(4)' }) : svg('text', { y: 2.8 }, seat + 1),
        ),
    );
  };
  return svg(
    'svg',
    { class: 'board-picture', viewBox: '-50 -50 100 100', 'aria-hidden': true },
    svg('circle', { class: 'middle', r: 32 }),
    [...Array(size).keys()].map(side),
  );
}
