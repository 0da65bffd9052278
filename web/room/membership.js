/** Keeps what this browser has saved in step with the seats that its people hold. */

import { showError } from '../lib/errors.js';
import { navigate, updateTabState, whenLoaded } from '../lib/navigation.js';
import { api } from '../net/api.js';
import { forgetSeat, savedSeats, saveSeat } from '../net/seats.js';
import { playTogether } from '../net/sharing.js';

/** @import { Failure } from '../lib/errors.js' */
/** @import { View } from '../protocol.js' */
/** @import { Room } from './room.js' */

/**
 * Makes a watcher that saves each seat once the server has confirmed it, and whenever it changes.
 * @param {Room} room
 */
export function seatSaver(room) {
  /** @type {Map<string, string>} */
  const saved = new Map();
  return () => {
    for (const { token, view } of room.people) {
      if (!token || !view.you) continue;
      const [seat] = view.you.seats;
      const held = { code: room.code, token, seat, name: view.table.seats[seat].name };
      if (saved.get(token) !== JSON.stringify(held)) saveSeat(held);
      saved.set(token, JSON.stringify(held));
    }
  };
}

/**
 * Lets a reload, or a later visit, open these same people.
 * @param {string} code
 * @param {string[]} tokens
 */
export function rememberPeople(code, tokens) {
  playTogether(code, tokens);
  updateTabState({ token: tokens[0] });
}

/**
 * Forgets a token that the server refuses, and leaves the table unless others play on at this device.
 * @param {{code: string, token?: string, leavingFor?: string, othersStay: boolean}} visitor
 * @param {Failure} error
 */
export function turnAway({ code, token, leavingFor, othersStay }, error) {
  const landing = `/t/${code}?join`;
  if (error.code !== 'bad_token') {
    if (error.code !== 'not_found') showError(error);
    return navigate(landing, {}, 'replaceState');
  }
  const asked = savedSeats(code).some((held) => held.token === token && held.seat === undefined);
  forgetSeat(token);
  if (othersStay) return;
  if (!leavingFor) return navigate(landing, { turnedAway: asked ? 'declined' : 'lost' }, 'replaceState');
  updateTabState({ token: undefined });
  navigate(leavingFor);
}

/**
 * The table, if the refusal means that a seat among strangers is lost.
 * @param {string} code
 * @param {Failure} error
 * @param {View} [view] the last that this person had
 */
export async function strangersTable(code, error, view) {
  /** @type {View | undefined} */
  const known = error.code === 'bad_token' ? (view ?? (await api(`tables/${code}`).catch(() => {}))) : undefined;
  return known?.table.among_strangers ? known.table : undefined;
}

/**
 * Forgets a seat among strangers, and offers another in place of the room.
 * @param {HTMLElement} root
 * @param {View['table']} table
 * @param {string} [token]
 */
export function loseSeat(root, table, token) {
  const name = savedSeats(table.code).find((held) => held.token === token)?.name;
  forgetSeat(token);
  return whenLoaded(import('../strangers/lost-seat.js'), ({ showLostSeat }) => showLostSeat(root, table, name));
}

/**
 * Gives up a seat, or withdraws a request. The server then refuses the token, which `turnAway` acts on.
 * @param {import('./people.js').Person} person
 * @param {string} path where to go next
 */
export async function leaveTable(person, path) {
  person.leavingFor = path;
  if (!(await person.attempt({ type: 'leave' }))) person.leavingFor = undefined;
}
