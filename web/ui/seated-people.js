/** What a table's view says about how someone without a seat can get one. */

import { h } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { nameKey } from '../lib/names.js';
import { allSeats } from '../lib/players.js';
import { amongStrangers, seatsAreGiven } from '../lib/table-kind.js';
import { nameText } from '../lib/widgets.js';

/** @import { TableView } from '../protocol.js' */

/** @typedef {{member: number, name: string, label: string, connected: boolean}} SeatedPerson */

/**
 * The seated people, each once. `label` tells namesakes apart.
 * @param {TableView} table
 * @returns {SeatedPerson[]}
 */
export function people(table) {
  const seated = Object.values(table.seats)
    .flatMap(({ member, ...seat }) => (member === undefined ? [] : { member, ...seat }))
    .filter((seat, i, all) => all.findIndex(({ member }) => member === seat.member) === i);
  return seated.map(({ member, name, colour, connected }) => {
    const hasNamesake = seated.filter((other) => nameKey(other.name) === nameKey(name)).length > 1;
    const label = hasNamesake ? `${name} (${t(`colour.${colour}`)})` : name;
    return { member, name, label, connected: Boolean(connected || table.presence_unknown) };
  });
}

/**
 * Whether the person in this seat has another too.
 * @param {TableView} table
 * @param {number} seat
 */
export const playsSeveralColours = ({ seats }, seat) =>
  seats[seat]?.kind === 'human' &&
  Object.values(seats).filter(({ member }) => member === seats[seat].member).length > 1;

/**
 * How many more people the table has room for. Where each newcomer plays two colours, they take two seats of a team.
 * @param {TableView} table
 */
export function peopleAwaited({ team_seats: teams, seats, two_colours: twoColours }) {
  const free = teams.map((team) => team.filter((seat) => !seats[seat]).length);
  return free.reduce((sum, count) => sum + (twoColours ? Math.ceil(count / 2) : count), 0);
}

/** "Waiting for 2 more players.", or that every seat is filled. @param {TableView} table */
export function waitingText(table) {
  const count = peopleAwaited(table);
  return count > 0 ? t('lobby.waiting', { count }) : t('lobby.ready');
}

/**
 * @param {TableView} table
 * @param {string} name
 */
export const peopleNamed = (table, name) => people(table).filter((person) => nameKey(person.name) === nameKey(name));

/**
 * The names of all at the table, people first.
 * @param {TableView} table
 */
export function playerNames(table) {
  const bots = Object.values(table.seats).filter(({ kind }) => kind === 'bot');
  const names = [...people(table), ...bots].flatMap(({ name }, i) => [i > 0 && ', ', nameText(name)]);
  return h('span', null, names);
}

/**
 * How a newcomer gets in: at a free seat, by asking for a bot's, only by asking for a named person's, or not at all.
 * Among strangers nobody can be asked, nor where a circle has given out the seats.
 * @param {TableView} table
 * @returns {{way: 'free' | 'bot' | 'person' | 'closed' | 'full', seat?: number}}
 */
export function wayIn(table) {
  if (seatsAreGiven(table)) return { way: 'full' };
  if (table.closed) return { way: 'closed' };
  if (allSeats(table).some((seat) => !table.seats[seat])) return { way: 'free' };
  if (amongStrangers(table)) return { way: 'full' };
  const seat = allSeats(table).find((each) => table.seats[each].kind === 'bot');
  return seat === undefined ? { way: 'person' } : { way: 'bot', seat };
}

/**
 * Whether a request would wait for someone who is not there. Where only bots sit, the server grants it.
 * @param {TableView} table
 */
export const nobodyCanAnswer = (table) => people(table).length > 0 && !people(table).some(({ connected }) => connected);
