/** What a visitor to the landing page can do to get a seat. */

import { t } from '../../lib/i18n.js';
import { navigate } from '../../lib/navigation.js';
import { adoptSheet } from '../../lib/sheet/adopt.js';
import { load, save } from '../../lib/storage.js';
import { amongStrangers } from '../../lib/table-kind.js';
import { api } from '../../net/api.js';
import { amendSaved, isUnanswered, lookUpSeat, savedSeats, takeSeat } from '../../net/seats.js';
import { playingHere, playTogether } from '../../net/sharing.js';
import { nobodyCanAnswer, people, peopleNamed, wayIn } from '../../ui/seated-people.js';
import { askAloneAnyway, askWhoTheyAre } from './returning.js';

/** @import { Membership, TableView } from '../../protocol.js' */
/** @import { SeatedPerson } from '../../ui/seated-people.js' */

/** @typedef {Membership & {token: string}} Held */

/**
 * @typedef {object} TableLookup
 * @property {TableView} table
 * @property {Held[]} held the people whose seats this browser holds
 */

/**
 * @param {string} code
 * @returns {Promise<TableLookup>}
 */
export async function lookAround(code) {
  const saved = savedSeats(code);
  const answers = await Promise.all(saved.map(lookUpSeat));
  const { table } = answers[0] ?? (await api(`tables/${code}`));
  // Failing to load these words must not keep anyone from a seat.
  await adoptSheet(table.rules)?.catch(() => {});
  const held = answers
    .flatMap(({ you }, i) => (you ? { ...you, token: saved[i].token } : []))
    .filter((you, i, all) => all.findIndex(({ member }) => member === you.member) === i);
  return { table, held };
}

/**
 * Opens the table.
 * @param {string} code
 * @param {string} token
 * @param {string[]} [others] the tokens of those who are to play on this device too
 */
export function enter(code, token, others = []) {
  const sharing = others.length > 0 ? [...new Set([token, ...others])] : undefined;
  if (sharing) playTogether(code, sharing);
  for (const each of [token, ...others]) amendSaved(each, { parted: undefined });
  navigate(`/t/${code}`, { token, sharing }, 'replaceState');
}

/**
 * The tokens of the person who last played here, and of all who play together with them.
 * @param {TableLookup} lookup
 */
export const lastPlayers = ({ table, held }) =>
  held.filter(({ token }) => playingHere(table.code, held[0].token).includes(token));

/**
 * "I am that person": enters if this browser holds their seat, and otherwise asks to add this device.
 * @param {TableLookup} lookup
 * @param {SeatedPerson} person
 * @param {string[]} [others] as for `enter`
 */
export async function claim({ table, held }, { member, name }, others) {
  const own = held.find((you) => you.member === member);
  if (own) return enter(table.code, own.token, others);
  const isAlone = people(table).length === 1 && nobodyCanAnswer(table);
  if (isAlone && !isUnanswered(table.code, name) && !(await askAloneAnyway())) return;
  const { token } = await takeSeat(table.code, 'claims', { member }, name);
  if (!load('name', '')) save('name', name);
  enter(table.code, token, others);
}

/**
 * Takes a free seat or asks for another, unless the name shows that the visitor already has one.
 * @param {TableLookup} lookup
 * @param {string} name
 * @param {{seat?: number, others?: string[]}} wish without a seat, any free one or else a bot's
 */
export async function sitDown(lookup, name, { seat, others }) {
  const { table } = lookup;
  // After a lost answer, the namesake at the table is this very visitor.
  // Among strangers, a namesake's seat can't be claimed.
  const namesakes = amongStrangers(table) || isUnanswered(table.code, name) ? [] : peopleNamed(table, name);
  const who = namesakes.length > 0 ? await askWhoTheyAre(namesakes) : 'newcomer';
  if (who !== 'newcomer') return who && claim(lookup, who, others);
  const entrance = wayIn(table);
  const isPossible = entrance.way === 'free' || (seat ?? entrance.seat) !== undefined;
  if (!isPossible && !isUnanswered(table.code, name)) throw { code: 'no_seat_chosen', message: t('landing.choose') };
  const route = entrance.way === 'free' || amongStrangers(table) ? 'join' : 'requests';
  const { token } = await takeSeat(table.code, route, { name, seat: seat ?? entrance.seat }, name);
  enter(table.code, token, others);
}
