/** Keeps what this browser has saved in step with the seats that its people hold. */

import { showError } from '../../lib/errors.js';
import { needTexts } from '../../lib/i18n.js';
import { navigate, updateTabState } from '../../lib/navigation.js';
import { amongStrangers } from '../../lib/table-kind.js';
import { toast } from '../../lib/toast.js';
import { withNames } from '../../lib/widgets.js';
import { api } from '../api.js';
import { avoidTable } from '../avoided.js';
import { forgetSeat, savedSeats, saveSeat } from '../seats.js';
import { playTogether } from '../sharing.js';
import { isNameAt, may } from './roles.js';

/** @import { Failure } from '../../lib/errors.js' */
/** @import { View } from '../../protocol.js' */
/** @import { Person } from './people.js' */
/** @import { Room } from './room.js' */

needTexts('banners');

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
      const held = { code: room.code, token, seat, name: view.table.seats[seat].name, circle: view.you.circle };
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
 * @param {{code: string, token?: string, person?: Person, othersStay: boolean}} visitor `person` if a view had come
 * @param {Failure} error
 */
export function turnAway({ code, token, person, othersStay }, error) {
  const landing = `/t/${code}?join`;
  if (error.code !== 'bad_token') {
    if (error.code !== 'not_found') showError(error);
    return navigate(landing, {}, 'replaceState');
  }
  const turnedAway = whatIsKnown(code, token, person);
  forgetSeat(token);
  if (othersStay) return person && turnedAway !== 'lost' ? tellOthers(person) : undefined;
  if (!person?.leavingFor) return navigate(landing, { turnedAway }, 'replaceState');
  updateTabState({ token: undefined });
  navigate(person.leavingFor);
}

/**
 * The server doesn't say why a token no longer counts, so the page tells only what it has seen.
 * @param {string} code
 * @param {string} [token]
 * @param {Person} [person]
 */
function whatIsKnown(code, token, person) {
  if (person?.request?.wasDeclined) return 'declined';
  const asked = person
    ? person.request
    : savedSeats(code).some((held) => held.token === token && held.name && held.seat === undefined);
  return asked ? 'not_waiting' : 'lost';
}

/**
 * On a shared device, the page stays at the table when one person's request is over.
 * @param {Person} person
 */
function tellOthers({ request, view, leavingFor, joining }) {
  const name = request?.name;
  if (!name || leavingFor || joining) return;
  if (request.wasDeclined) toast(withNames('notice.declined', { name }));
  else if (!isNameAt(view.table, name)) toast(withNames('banner.waiting.over', { name }));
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
  return known && amongStrangers(known.table) ? known.table : undefined;
}

/**
 * Forgets a seat among strangers, and gives the name that it was held under.
 * @param {View['table']} table
 * @param {string | undefined} token
 * @param {boolean} wasAway the page was not connected when the seat went
 */
export function loseSeat(table, token, wasAway) {
  // A lobby frees the seat of anyone who is away for a few seconds, and they are welcome back.
  if (!wasAway || table.status !== 'lobby') avoidTable(table.code);
  const name = savedSeats(table.code).find((held) => held.token === token)?.name;
  forgetSeat(token);
  return name;
}

/**
 * What `leave` does for a player on this device: it gives up their seat, or signs out only the device.
 * @param {View} view
 */
export const wayOut = (view) => (may(view, 'leave') ? 'leave' : view.you?.provisional ? 'sign_out' : undefined);

/**
 * Gives up a seat, or withdraws a request. The server then refuses the token, which `turnAway` acts on.
 * @param {Person} person
 * @param {string} path where to go next
 */
export async function leaveTable(person, path) {
  const { table } = person.view;
  if (amongStrangers(table)) avoidTable(table.code);
  person.leavingFor = path;
  if (!(await person.attempt({ type: person.request ? 'withdraw' : 'leave' }))) person.leavingFor = undefined;
}
