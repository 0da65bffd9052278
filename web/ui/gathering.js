import { h } from '../lib/dom.js';
import { allSeats } from '../lib/players.js';
import { boardPicture } from './board-picture.js';

/**
 * The board with each player's name at their side. It is decoration, since the roster says the same.
 * @param {import('../protocol.js').TableView} table
 */
export function gathering(table) {
  const plate = (/** @type {number} */ seat) => {
    const { name, colour } = table.seats[seat] ?? {};
    const turn = (2 * Math.PI * seat) / table.size;
    const element = h('span', { 'data-seat': seat, 'data-name': name, 'data-colour': colour, hidden: !name });
    element.style.left = `${50 - 41 * Math.sin(turn)}%`;
    element.style.top = `${50 + 45 * Math.cos(turn)}%`;
    return element;
  };
  const board = boardPicture(table.size, table.seats);
  return h('div', { class: 'gathering', 'aria-hidden': true, translate: 'no' }, board, allSeats(table).map(plate));
}
