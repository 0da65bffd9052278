/** The seats and circle memberships that this browser holds: in its storage, and in a cookie that outlasts the storage. */

import { loaded } from '../lib/loading.js';
import { nameKey } from '../lib/names.js';
import { load, save } from '../lib/storage.js';
import { api, post, unansweredPosts } from './api.js';

/** @import { Membership, TableView } from '../protocol.js' */

/**
 * @typedef {object} SavedSeat
 * @property {string} code
 * @property {string} token
 * @property {string} name empty if only the cookie knew the seat
 * @property {number} [seat] absent while the host has yet to grant it
 * @property {boolean} [missing] the server did not know the table when last asked
 * @property {boolean} [restored] it came back from the cookie, and has not been opened since
 * @property {boolean} [parted] its player stopped playing on this device, and has not opened it since
 * @property {string} [circle] the circle that its table names
 * @property {string} [tried] the circle at which it has been tried as a pass
 */

/**
 * @typedef {object} MembershipDetails
 * @property {string} [title]
 * @property {string} [pass] the private link or the seat's token that made it
 * @property {string} [browser] the browser's secret, as the circle was last told it
 * @property {boolean} [waiting] it had yet to be let in when last asked
 * @property {boolean} [unseen] a kept table's seat made it, and the circle has not been opened since
 * @property {number} [since] when it was first `missing`
 * @property {boolean} [restorable] whether it can bring back its deleted circle
 */

/** @typedef {Omit<SavedSeat, 'seat'> & MembershipDetails} SavedMembership */

const MOST_KEPT = 40;
/** A membership is stored as a seat with this before its code, since the cookie holds only codes and tokens. */
const CIRCLE = 'circle';
/** For the same reason, the mark on a table is stored as a seat there, whose token is this and the table's code. */
const CHANGED_HANDS = 'shared';

/** @type {Set<string>} */
const forgotten = new Set();
/** @type {Promise<unknown> | undefined} the latest exchange with the cookie */
let syncing;
let cookieIsBehind = true;

const everything = () =>
  load('seats', /** @type {SavedSeat[]} */ ([])).filter(
    (saved) => typeof saved?.token === 'string' && typeof saved.code === 'string',
  );

/** @param {SavedSeat} saved */
const isMembership = ({ code }) => code.startsWith(CIRCLE);

/** @param {SavedSeat} saved */
const isMark = ({ code, token }) => token === CHANGED_HANDS + code;

/**
 * The latest first.
 * @param {string} [code] only those at this table
 */
export const savedSeats = (code) =>
  everything().filter((saved) => !isMark(saved) && (code === undefined ? !isMembership(saved) : saved.code === code));

/**
 * The latest first.
 * @param {string} [code] only those of this circle
 * @returns {SavedMembership[]}
 */
export const savedMemberships = (code) =>
  (code === undefined ? everything().filter(isMembership) : savedSeats(CIRCLE + code)).map((saved) => ({
    ...saved,
    code: saved.code.slice(CIRCLE.length),
  }));

/**
 * Those that had been let in, and whose circle was there, when last asked.
 * @param {string} code of the circle
 */
export const usableMemberships = (code) =>
  savedMemberships(code).filter(({ waiting, missing }) => !waiting && !missing);

/**
 * Memberships come first, so that no number of tables pushes one out.
 * @param {SavedSeat[]} seats
 */
const store = (seats) =>
  save('seats', seats.sort((a, b) => Number(isMembership(b)) - Number(isMembership(a))).slice(0, MOST_KEPT));

/**
 * @param {string} token
 * @param {Partial<SavedSeat & SavedMembership>} changes
 */
export const amendSaved = (token, changes) =>
  store(everything().map((held) => (held.token === token ? { ...held, ...changes } : held)));

/** @param {SavedMembership} held */
export const saveMembership = (held) => saveSeat({ ...held, code: CIRCLE + held.code });

/** @param {SavedSeat} held */
export function saveSeat(held) {
  const others = everything().filter(({ token }) => token !== held.token);
  cookieIsBehind ||= others.length === everything().length;
  forgotten.delete(held.token);
  store([held, ...others]);
  syncSeats();
}

/** @param {string} [token] */
export function forgetSeat(token) {
  if (!token) return;
  store(everything().filter((saved) => saved.token !== token));
  forgotten.add(token);
  cookieIsBehind = true;
  syncSeats();
}

/**
 * Whether someone other than those who play at this table now may have the device in their hands.
 * @param {string} code
 */
export const hasChangedHands = (code) => everything().some((saved) => saved.code === code && isMark(saved));

/**
 * @param {string} code
 * @param {boolean} changed
 */
export function setChangedHands(code, changed) {
  if (changed === hasChangedHands(code)) return;
  if (changed) saveSeat({ code, token: CHANGED_HANDS + code, name: '' });
  else forgetSeat(CHANGED_HANDS + code);
}

/**
 * Copies the saved seats to the cookie, and takes back those that only the cookie has: Safari deletes a page's storage
 * after a week. It never fails; after a failed exchange, the next call tries again.
 */
export const syncSeats = () => (syncing = Promise.resolve(syncing).then(() => cookieIsBehind && exchangeWithCookie()));

async function exchangeWithCookie() {
  cookieIsBehind = false;
  const keep = everything().map(({ code, token }) => ({ code, token }));
  // Another tab may have saved again what this one forgot.
  for (const { token } of keep) forgotten.delete(token);
  /** @type {{seats: {code: string, token: string}[]} | undefined} */
  const cookie = await api('device', { body: { keep, forget: [...forgotten] } }).catch(() => undefined);
  if (!cookie) return void (cookieIsBehind = true);
  const saved = everything();
  const lost = cookie.seats.filter(({ token }) => !forgotten.has(token) && !saved.some((held) => held.token === token));
  if (lost.length > 0) store([...saved, ...lost.map(({ code, token }) => ({ code, token, name: '', restored: true }))]);
}

/**
 * Asks the server about a saved seat. `you` is absent if the token no longer counts. Even then it is kept: the server
 * may be an older release, or started on the wrong database.
 * @param {SavedSeat} saved
 * @returns {Promise<{table: TableView, you?: Membership}>}
 */
export async function lookUpSeat({ code, token }) {
  const answer = await api(`tables/${code}`, { token }).catch((error) => {
    if (error.code === 'not_found') amendSaved(token, { missing: true });
    throw error;
  });
  const { you } = answer;
  if (you) amendSaved(token, { name: you.name, seat: you.seats[0], circle: you.circle, missing: undefined });
  return answer;
}

/**
 * Joins a table, asks for a seat or claims a member, and saves the token. While a try under this name has had no
 * answer, that one is repeated instead, so that one person never gets two seats. For the same reason, this browser's
 * earlier requests under the name are then withdrawn.
 * @param {string} code
 * @param {'join' | 'requests' | 'claims'} route
 * @param {object} body
 * @param {string} name
 * @returns {Promise<{token: string, seat?: number}>}
 */
export async function takeSeat(code, route, body, name) {
  const member = route === 'claims' ? undefined : await memberToken(code, name);
  const { token, seat } = await post(`tables/${code}/${route}`, body, seatPurpose(code, name), member);
  saveSeat({ code, token, seat, name });
  const earlier = savedSeats(code).filter(
    (held) => held.token !== token && held.seat === undefined && nameKey(String(held.name)) === nameKey(name),
  );
  await Promise.all(earlier.map(withdrawSaved));
  return { token, seat };
}

/**
 * A request that can't be withdrawn now stays saved, and lapses by itself.
 * @param {SavedSeat} saved
 */
async function withdrawSaved(saved) {
  const part = await loaded(import('./withdraw.js')).catch(() => undefined);
  if (await part?.withdraw(saved)) forgetSeat(saved.token);
}

/**
 * A member who comes by the link of their circle's table is no guest: with this token their games count.
 * @param {string} table
 * @param {string} name
 */
async function memberToken(table, name) {
  for (const held of savedMemberships().filter(({ missing }) => !missing)) {
    const ask = (/** @type {string} */ path) => api(`circles/${held.code}/${path}`, held).catch(() => undefined);
    if (nameKey(held.name || ((await ask('door'))?.you?.name ?? '')) !== nameKey(name)) continue;
    /** @type {{code: string}[] | undefined} */
    const tables = (await ask('now'))?.tables;
    if (tables?.some(({ code }) => code === table)) return held.token;
  }
  return undefined;
}

/**
 * @param {string} code
 * @param {string} name
 */
const seatPurpose = (code, name) => `seat ${code} ${nameKey(name)}`;

/**
 * Whether `takeSeat` under this name is still without an answer.
 * @param {string} code
 * @param {string} name
 */
export const isUnanswered = (code, name) =>
  unansweredPosts().some(({ purpose }) => purpose === seatPurpose(code, name));

/**
 * The name under which a seat at this table was last wanted, if no answer came.
 * @param {string} code
 */
export function unansweredName(code) {
  const sent = unansweredPosts().find(({ purpose }) => purpose.startsWith(seatPurpose(code, '')));
  return /** @type {{name?: string} | undefined} */ (sent?.body)?.name;
}
