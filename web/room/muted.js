/** The people whom this device has muted, each at one table. */

import { load, save } from '../lib/storage.js';

const MOST_MUTED = 100;

const muted = () => load('muted_people', /** @type {string[]} */ ([]));

/** @param {string} code @param {number} [member] */
export const isPersonMuted = (code, member) => muted().includes(`${code}/${member}`);

/** @param {string} code */
export const isAnyoneMuted = (code) => muted().some((key) => String(key).startsWith(`${code}/`));

/** @param {string} code @param {number} member @param {boolean} on */
export function setPersonMuted(code, member, on) {
  const key = `${code}/${member}`;
  const others = muted().filter((other) => other !== key);
  save('muted_people', (on ? [...others, key] : others).slice(-MOST_MUTED));
}
