/** Becoming a member of a circle on this device, and finding out which saved memberships still count. */

import { needTexts, t } from '../../lib/i18n.js';
import { api, post } from '../api.js';
import { amendSaved, forgetSeat, savedMemberships, saveMembership } from '../seats.js';
import { browserSecret, deviceLabel } from './browser.js';

/** @import { SavedMembership } from '../seats.js' */
/** @import { Admission, Door, Visitor } from '../../protocol.js' */

needTexts('circle');

/** @typedef {Visitor & {token: string}} Held someone whose token this device holds */
/** @typedef {{name: string, why: 'declined' | 'lapsed' | 'removed' | 'signed_out'}} Loss a token that has stopped counting */
/** @typedef {{door: Door, held: Held[], lost: Loss[]}} CircleLookup `held` has each person once, the latest first */

const UNDO_MS = 30 * 24 * 60 * 60 * 1000;

/**
 * Sends a request that answers with a circle's token, and saves that.
 * @param {string} path below `/api/`
 * @param {object} body
 * @param {Pick<SavedMembership, 'name' | 'pass' | 'waiting' | 'unseen'>} who
 *   `pass` is a private link's secret, or a table's token
 * @returns {Promise<Admission>}
 */
export async function getAdmitted(path, body, who) {
  const purpose = `${path} ${JSON.stringify(body)} ${who.pass}`;
  const browser = browserSecret();
  const admission = await post(path, { ...body, device: deviceLabel() || undefined, browser }, purpose, who.pass);
  saveMembership({ ...who, code: admission.code, token: admission.token, browser });
  return admission;
}

/**
 * The usual texts for these two errors speak of tables.
 * @param {import('../../lib/errors.js').Failure} error
 * @returns {never}
 */
export function rethrowForCircle(error) {
  if (error.code === 'not_found') throw { code: 'no_circle', message: t('circle.missing') };
  throw error.code === 'bad_token' ? { code: 'signed_out', message: t('circle.signed_out') } : error;
}

/**
 * Keeps a token that opens nothing now, but would again if an organiser undid a removal or a deletion.
 * @param {string} token
 * @param {Partial<SavedMembership>} [changes]
 */
export function setAside(token, changes) {
  const since = savedMemberships().find((held) => held.token === token)?.since ?? Date.now();
  amendSaved(token, { missing: true, since, ...changes });
}

/**
 * Whether this token counts, or an undo could still make it count.
 * @param {SavedMembership} saved
 */
export const mayCount = ({ missing, since }) => !missing || Date.now() - (since ?? 0) < UNDO_MS;

/**
 * Asks the circle about each saved token. If the circle itself is unknown they are all kept: it may be brought back,
 * or the server may have been started on the wrong database.
 * @param {string} code
 * @returns {Promise<CircleLookup>}
 */
export async function lookUpCircle(code) {
  const saved = savedMemberships(code);
  /** @type {(token?: string) => Promise<Door>} */
  const ask = (token) => api(`circles/${code}/door`, { token });
  const answers = await Promise.all(saved.length > 0 ? saved.map(({ token }) => ask(token)) : [ask()]).catch(
    (error) => {
      if (error.code === 'not_found') for (const { token } of saved) setAside(token);
      return rethrowForCircle(error);
    },
  );
  const lost = saved.flatMap((held, i) => (answers[i].you ? [] : lose(held, answers[i])));
  const counting = saved.flatMap(({ token }, i) => {
    const { you, title } = answers[i];
    if (!you) return [];
    const inUse = { missing: undefined, since: undefined, restorable: undefined };
    amendSaved(token, { name: you.name, title, waiting: you.waiting || undefined, ...inUse });
    return { ...you, token };
  });
  await Promise.all(savedMemberships(code).map(identify));
  const held = counting
    .sort((a, b) => Number(a.waiting) - Number(b.waiting))
    .filter((you, i, all) => all.findIndex(({ member }) => member === you.member) === i);
  return { door: answers[0], held, lost };
}

/**
 * Puts away a token that the circle no longer takes, and says what is known of the reason.
 * @param {SavedMembership} saved
 * @param {Door} door
 * @returns {Loss | []} nothing if it has been said before, or if only the cookie knew the token
 */
function lose(saved, { declined, may_return }) {
  const { token, name, waiting } = saved;
  if (may_return) setAside(token, { name: '', restorable: undefined });
  else forgetSeat(token);
  if (!name) return [];
  return { name, why: declined ? 'declined' : waiting ? 'lapsed' : may_return ? 'removed' : 'signed_out' };
}

/**
 * Tells the circle which browser a token is in, unless it knows. After a failure, the next look-up tries again.
 * @param {SavedMembership} saved
 */
async function identify({ code, token, waiting, missing, browser: told }) {
  const browser = browserSecret();
  if (waiting || missing || told === browser) return;
  await api(`circles/${code}/actions`, { token, body: { type: 'identify', browser } }).then(
    () => amendSaved(token, { browser }),
    () => {},
  );
}

/** This device's time zone, by which a circle knows when its year begins. */
export const timeZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;

/** The same for a new circle. The offset serves if the server doesn't know the zone. */
export const clocks = () => ({ time_zone: timeZone(), utc_offset: -new Date().getTimezoneOffset() });
