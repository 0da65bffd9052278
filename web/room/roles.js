/** Who is who at a table: the host, and the people on this device. */

import { playerName, teamOf, teamSeats } from '../lib/players.js';

/** @import { TableView, View } from '../protocol.js' */
/** @import { Person } from './people.js' */
/** @import { Room } from './room.js' */

/**
 * @param {View} view
 * @param {number} [seat]
 */
export const holdsSeat = ({ you }, seat) => seat !== undefined && you !== undefined && you.seats.includes(seat);

/**
 * Whether the person behind this view acts as host now, which a deputy does too.
 * @param {View} view
 */
export const isHost = (view) => holdsSeat(view, view.table.host);

/**
 * The person on this device who holds a seat.
 * @param {Room} room
 * @param {number} [seat]
 */
export const personAt = (room, seat) => room.people.find(({ view }) => holdsSeat(view, seat));

/** @param {Room} room */
export const hostHere = (room) => room.people.find(({ view }) => isHost(view));

/** @param {{people: Person[]}} room */
export const playersHere = ({ people }) => people.filter(({ view }) => view.you);

/** @param {{people: Person[]}} room */
export const isShared = (room) => playersHere(room).length > 1;

/** @param {Room} room */
export const seatsHere = (room) => room.people.flatMap(({ view }) => view.you?.seats ?? []);

/**
 * The lowest seat of someone who is seated.
 * @param {{view: View}} person
 */
export const firstSeat = ({ view }) => view.you?.seats[0] ?? -1;

/**
 * Names a person rather than one of their colours, unless someone else has the same name.
 * @param {TableView} table
 * @param {number} seat
 */
export function personName(table, seat) {
  const player = table.seats[seat];
  const namesakes = Object.values(table.seats).filter(({ name }) => name === player?.name);
  const twoColours = namesakes.length > 1 && namesakes.every(({ member }) => member === player.member);
  return twoColours && player.kind === 'human' ? player.name : playerName(table, seat);
}

/** @param {{view: View}} person */
export const nameOf = (person) => personName(person.view.table, firstSeat(person));

/**
 * @param {TableView} table
 * @param {number[]} seats
 */
export const namesAt = (table, seats) => [...new Set(seats.map((seat) => personName(table, seat)))].join(', ');

/**
 * The seats that the person behind this view could take, to play another colour.
 * @param {View} view
 */
export const freeTeamSeats = ({ table, you }) =>
  you && !table.among_strangers ? teamSeats(table, teamOf(table, you.seat)).filter((seat) => !table.seats[seat]) : [];
