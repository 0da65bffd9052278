/** At which circles all the members on this device play together. */

import { load, save } from '../../lib/storage.js';

const sharedCircles = () => load('together', /** @type {string[]} */ ([]));

/** @param {string} code of the circle */
export const playsTogether = (code) => sharedCircles().includes(code);

/**
 * @param {string} code of the circle
 * @param {boolean} together
 */
export function setTogether(code, together) {
  const others = sharedCircles().filter((other) => other !== code);
  save('together', together ? [code, ...others] : others);
}
