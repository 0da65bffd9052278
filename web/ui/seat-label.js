import { h } from '../lib/dom.js';
import { partnersText, playerName } from '../lib/players.js';
import { nameText } from '../lib/widgets.js';

/**
 * Names a seat among others to choose from, with whom it plays.
 * @param {import('../protocol.js').TableView} table
 * @param {number} seat
 */
export const seatLabel = (table, seat) =>
  h(
    'span',
    null,
    table.seats[seat] ? nameText(playerName(table, seat)) : playerName(table, seat),
    partnersText(table, seat) && ` · ${partnersText(table, seat)}`,
  );
