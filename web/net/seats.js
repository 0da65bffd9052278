/** The seats that this browser holds, and the links and codes that lead to a table. */

import { load, save } from '../lib/storage.js';

/**
 * @typedef {object} SavedSeat
 * @property {string} code
 * @property {string} token
 * @property {string} name
 * @property {number} [seat] absent while the host has yet to grant it
 * @property {boolean} [missing] the server did not know the table when last asked
 */

const MOST_KEPT = 40;

/**
 * The latest first.
 * @param {string} [code] only those at this table
 */
export const savedSeats = (code) =>
  load('seats', /** @type {SavedSeat[]} */ ([])).filter(
    (saved) =>
      typeof saved?.token === 'string' && typeof saved.code === 'string' && (code ?? saved.code) === saved.code,
  );

/** @param {SavedSeat} held it replaces an earlier token for the same person and seat */
export function saveSeat(held) {
  const isSame = (/** @type {SavedSeat} */ { token, code, seat, name }) =>
    token === held.token || (code === held.code && seat === held.seat && name === held.name);
  save('seats', [held, ...savedSeats().filter((saved) => !isSame(saved))].slice(0, MOST_KEPT));
}

/** @param {string} [token] */
export const forgetSeat = (token) =>
  save(
    'seats',
    savedSeats().filter((saved) => saved.token !== token),
  );

/**
 * Reads a table's code as someone typed it, or from a link anywhere in pasted text.
 * @param {string} text
 * @returns {{code: string, token?: string}}
 */
export function parseInvitation(text) {
  const written = text.match(/\/t\/([^/?#\s]+)/i)?.[1].replace(/%[\da-f]{2}/gi, '') ?? text;
  return {
    code: written
      .normalize('NFKC')
      .replace(/[^\p{L}\p{N}]/gu, '')
      .toUpperCase(),
    token: text.match(/#token=([\w-]+)/)?.[1],
  };
}
