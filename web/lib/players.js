import { svg } from './dom.js';
import { listText, t } from './i18n.js';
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
  const name = markedName(player);
  return namesakes.length > 1 ? `${name} (${t(`colour.${player.colour}`)})` : name;
}

/**
 * The table with everyone who sat there when an event was logged.
 * @param {TableView} table
 * @param {number} seq the event's key in the log
 * @returns {TableView}
 */
export function tableWhen(table, seq) {
  const seats = { ...table.seats };
  for (const { seat, name, kind, member, until } of [...(table.former ?? [])].reverse()) {
    if (seq < until) seats[seat] = { ...seats[seat], name, kind, member };
  }
  return { ...table, seats };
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
 * The names of those who sit in a team, people before bots. Someone with two colours is named once.
 * @param {TableView} table
 * @param {number} team
 */
function teamPlayers(table, team) {
  const players = teamSeats(table, team).flatMap((seat) => (table.seats[seat] ? { ...table.seats[seat], seat } : []));
  const names = players
    .sort((one, other) => Number(one.kind === 'bot') - Number(other.kind === 'bot'))
    .map(({ name, member, seat }) => {
      const namesakes = Object.values(table.seats).filter((other) => nameKey(other.name) === nameKey(name));
      return namesakes.every((other) => other.member === member && other.team === team)
        ? name
        : playerName(table, seat);
    });
  return [...new Set(names)];
}

/**
 * What a sentence about a team is filled in with: its name, and the `count` that its verb agrees with.
 * One or two players are named. A larger team, or one with a free seat, is "Ann’s team", and an empty one
 * "Seats 2 and 4".
 * @param {TableView} table
 * @param {number} team
 */
export function teamWords(table, team) {
  const [seats, names] = [teamSeats(table, team), teamPlayers(table, team)];
  if (names.length === 0) {
    const [count, numbers] = [seats.length, listText(seats.map((seat) => String(seat + 1)))];
    return { team: count > 1 ? t('team.seats', { numbers }) : playerName(table, seats[0]), count };
  }
  const isListed = names.length <= 2 && seats.every((seat) => table.seats[seat]);
  return isListed
    ? { team: listText(names), count: names.length }
    : { team: t('team.of', { name: names[0] }), count: 1 };
}

/**
 * A team's name, for a label. A sentence with a verb needs `teamWords`.
 * @param {TableView} table
 * @param {number} team
 */
export const teamName = (table, team) => teamWords(table, team).team;

/**
 * Whom a seat plays with, such as "with Ann and Bo"; empty if no one else sits in its team.
 * @param {TableView} table
 * @param {number} seat
 */
export function partnersText(table, seat) {
  const own = table.seats[seat]?.member;
  const others = Object.entries(table.seats).filter(
    ([other, { member }]) => Number(other) !== seat && (own === undefined || member !== own),
  );
  const names = teamPlayers({ ...table, seats: Object.fromEntries(others) }, teamOf(table, seat));
  return names.length > 0 ? t('team.with', { names: listText(names) }) : '';
}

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

/** An outside program is never taken for a person. @param {{name: string, program?: boolean}} player */
export const markedName = ({ name, program }) => (program ? t('seat.program', { name }) : name);
