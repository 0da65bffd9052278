/** Who is who at a table: the host, the people on this device, and what they may do. */

import { nameKey } from '../../lib/names.js';
import { playerName, teamOf, teamSeats } from '../../lib/players.js';
import { seatsAreGiven } from '../../lib/table-kind.js';

/** @import { Permission, TableView, View } from '../../protocol.js' */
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
 * Whether the server lets this device do it, whenever the table is at the right stage.
 * @param {View} view
 * @param {Permission} permission
 */
export const may = ({ you }, permission) => Boolean(you?.may?.includes(permission));

/**
 * Whether this device may change who sits where, the rules and the settings.
 * @param {View} view
 */
export const mayArrange = (view) => may(view, 'manage') && !seatsAreGiven(view.table);

/**
 * Whether a seat is the host's own, also while a deputy acts.
 * @param {TableView} table
 * @param {number} seat a person's
 */
export const isHostsSeat = (table, seat) =>
  table.seats[table.away_host ?? table.host ?? -1]?.member === table.seats[seat]?.member;

/**
 * Whether this device may put out the person in a seat, or give their seat away.
 * @param {View} view
 * @param {number} seat
 */
export function mayRemove(view, seat) {
  const { table, you } = view;
  const { member, absent } = table.seats[seat] ?? {};
  if (you?.may_remove?.some((each) => table.seats[each]?.member === member)) return true;
  return Boolean(absent) && may(view, 'remove_absent') && !isHostsSeat(table, seat);
}

/**
 * The person on this device who holds a seat.
 * @param {Room} room
 * @param {number} [seat]
 */
export const personAt = (room, seat) => room.people.find(({ view }) => holdsSeat(view, seat));

/** The person on this device who may send the host's commands. @param {Room} room */
export const hostHere = (room) => room.people.find(({ view }) => may(view, 'manage'));

/**
 * The person on this device who may put out whoever has a seat. That need not be a host.
 * @param {Room} room
 * @param {number} seat
 */
export const removerHere = (room, seat) => room.people.find(({ view }) => mayRemove(view, seat));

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

/** Someone who plays two colours counts once. @param {TableView} table */
export const peopleCount = ({ seats }) => new Set(Object.values(seats).flatMap(({ member }) => member ?? [])).size;

/**
 * Whether someone of this name sits at the table, or waits to be let in.
 * @param {TableView} table
 * @param {string} name
 */
export const isNameAt = ({ seats, requests }, name) =>
  [...Object.values(seats), ...Object.values(requests)].some((each) => nameKey(each.name) === nameKey(name));

/**
 * The seats that the person behind this view could take, to play another colour.
 * @param {View} view
 */
export function freeTeamSeats(view) {
  const { table, you } = view;
  if (!you || !may(view, 'take_seat')) return [];
  return teamSeats(table, teamOf(table, you.seat)).filter((seat) => !table.seats[seat]);
}
