/** Becoming a member of a circle on this device, and finding out which saved memberships still count. */

import { t } from '../lib/i18n.js';
import { api, post } from '../net/api.js';
import { amendSaved, forgetSeat, savedMemberships, saveMembership } from '../net/seats.js';

/** @import { Admission, Door, Visitor } from '../protocol.js' */

/** @typedef {Visitor & {token: string}} Held someone whose token this device holds */

/** The first that the browser's description of itself matches. An iPad calls itself a Mac. */
const SYSTEMS = { iPhone: /iPhone/, iPad: /iPad/, Android: /Android/, Windows: /Windows/, Mac: /Mac/, Linux: /X11/ };
const BROWSERS = {
  Edge: /Edg/,
  Samsung: /Samsung/,
  Firefox: /Firefox|FxiOS/,
  Chrome: /Chrome|CriOS/,
  Safari: /Safari/,
};

/** What this device is called in a member's list of devices, such as "iPad, Safari". */
function deviceLabel() {
  const [system, browser] = [SYSTEMS, BROWSERS].map(
    (known) => Object.entries(known).find(([, pattern]) => pattern.test(navigator.userAgent))?.[0],
  );
  return [system === 'Mac' && navigator.maxTouchPoints > 1 ? 'iPad' : system, browser].filter(Boolean).join(', ');
}

/**
 * Sends a request that answers with a circle's token, and saves that.
 * @param {string} path below `/api/`
 * @param {object} body
 * @param {{name: string, pass?: string}} who `pass` is a private link's secret, or a table's token
 * @returns {Promise<Admission>}
 */
export async function getAdmitted(path, body, { name, pass }) {
  const purpose = `${path} ${JSON.stringify(body)} ${pass}`;
  const admission = await post(path, { ...body, device: deviceLabel() || undefined }, purpose, pass);
  saveMembership({ code: admission.code, token: admission.token, name, pass });
  return admission;
}

/**
 * The usual texts for these two errors speak of tables.
 * @param {import('../lib/errors.js').Failure} error
 * @returns {never}
 */
export function rethrowForCircle(error) {
  if (error.code === 'not_found') throw { code: 'no_circle', message: t('circle.missing') };
  throw error.code === 'bad_token' ? { code: 'signed_out', message: t('circle.signed_out') } : error;
}

/**
 * Asks the circle about each saved token, and forgets those that it refuses. If the circle itself is unknown they are
 * kept: the server may have been started on the wrong database.
 * @param {string} code
 * @returns {Promise<{door: Door, held: Held[], refused: boolean}>} `held` has each person once, the latest first
 */
export async function lookUpCircle(code) {
  const saved = savedMemberships(code);
  /** @type {(token?: string) => Promise<Door>} */
  const ask = (token) => api(`circles/${code}/door`, { token });
  const answers = await Promise.all(saved.length > 0 ? saved.map(({ token }) => ask(token)) : [ask()]).catch(
    (error) => {
      if (error.code === 'not_found') for (const { token } of saved) amendSaved(token, { missing: true });
      return rethrowForCircle(error);
    },
  );
  const counting = saved.flatMap((held, i) => {
    const { you, title } = answers[i];
    if (you) amendSaved(held.token, { name: you.name, title, missing: undefined });
    else forgetSeat(held.token);
    return you ? { ...you, token: held.token } : [];
  });
  const held = counting
    .sort((a, b) => Number(a.waiting) - Number(b.waiting))
    .filter((you, i, all) => all.findIndex(({ member }) => member === you.member) === i);
  return { door: answers[0], held, refused: counting.length < saved.length };
}

/** Minutes east of UTC, by which the circle knows when its year begins. */
export const utcOffset = () => -new Date().getTimezoneOffset();
