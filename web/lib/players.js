import { svg } from './dom.js';
import { t } from './i18n.js';
import { nameKey } from './names.js';

/** @import { Colour, TableView } from '../protocol.js' */

/**
 * Each colour's shape, for those who can't tell colours apart: SVG paths in a box from -1 to 1.
 * None is a disc, which would look like a hole.
 * @type {Record<Colour, string>}
 */
export const COLOUR_SHAPES = {
  red: 'M0 .95C-1.6-.1-.7-1.4 0-.45C.7-1.4 1.6-.1 0 .95Z',
  blue: 'M-.72-.72H.72V.72H-.72Z',
  yellow: 'M0-1 .27-.37.95-.31.44.14.59.81 0 .46-.59.81-.44.14-.95-.31-.27-.37Z',
  green: 'M0-.98.9.62H-.9Z',
  purple: 'M0-1 .8 0 0 1-.8 0Z',
  orange: 'M-.3-.9H.3V-.3H.9V.3H.3V.9H-.3V.3H-.9V-.3H-.3Z',
  white: 'M-.72-.82H.72L.12 0 .72.82H-.72L-.12 0Z',
  black: 'M.35-.85A.9.9 0 1 0 .85.35A.68.68 0 1 1 .35-.85Z',
};

export const COLOURS = /** @type {Colour[]} */ (Object.keys(COLOUR_SHAPES));

/**
 * A seat's name: its player's, followed by the colour if another seat has the same name.
 * @param {TableView} table
 * @param {number} seat
 */
export function playerName(table, seat) {
  const player = table.seats[seat];
  if (!player) return t('seat.number', { number: seat + 1 });
  const namesakes = Object.values(table.seats).filter(({ name }) => nameKey(name) === nameKey(player.name));
  return namesakes.length > 1 ? `${player.name} (${t(`colour.${player.colour}`)})` : player.name;
}

/** @param {TableView} table */
export const allSeats = (table) => [...Array(table.size).keys()];

/**
 * @param {TableView} table
 * @param {number} team
 */
export const teamSeats = (table, team) => table.team_seats[team];

/**
 * The team of any seat, also a free one.
 * @param {TableView} table
 * @param {number} seat
 */
export const teamOf = (table, seat) => table.team_seats.findIndex((seats) => seats.includes(seat));

/** @param {TableView} table */
export const playsAlone = (table) => table.team_seats.every((seats) => seats.length === 1);

/**
 * "Team 1", or the player's name where everyone plays alone.
 * @param {TableView} table
 * @param {number} team
 */
export const teamName = (table, team) =>
  playsAlone(table) ? playerName(table, teamSeats(table, team)[0]) : t('team.name', { number: team + 1 });

/**
 * A peg's head, seen from above. It is decoration: name the colour or the player beside it.
 * @param {Colour} colour
 */
export const pegIcon = (colour) =>
  svg(
    'svg',
    { class: 'peg-icon', 'data-colour': colour, viewBox: '-1.8 -1.8 3.6 3.6', 'aria-hidden': true },
    svg('circle', { r: 1.7 }),
    svg('path', { d: COLOUR_SHAPES[colour] }),
  );
