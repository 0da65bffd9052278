/** What this device has chosen not to see: muted people, each at one table, and spectators' reactions. */

import { load, save } from '../../lib/storage.js';

const MOST_MUTED = 100;

export const areReactionsOn = () => load('reactions', /** @type {boolean} */ (true));

/** @param {boolean} on */
export const setReactionsOn = (on) => save('reactions', on);

const muted = () => load('muted_people', /** @type {string[]} */ ([]));

/** @param {string} code @param {number} [member] */
export const isPersonMuted = (code, member) => muted().includes(`${code}/${member}`);

/**
 * Muting and reporting are offered where strangers can come, and wherever a mute can be undone.
 * @param {import('./room.js').Room} room
 */
export const offersMuting = ({ code, view }) =>
  view.table.public || muted().some((key) => String(key).startsWith(`${code}/`));

/** @param {string} code @param {number} member @param {boolean} on */
export function setPersonMuted(code, member, on) {
  const key = `${code}/${member}`;
  const others = muted().filter((other) => other !== key);
  save('muted_people', (on ? [...others, key] : others).slice(-MOST_MUTED));
}
