/** Whether this device wants tips during a game, and which of them it has had. */

import { load, save } from './storage.js';

const switched = new EventTarget();

/** @returns {string[]} */
export const lessonsTaught = () => load('taught', /** @type {string[]} */ ([]));

export const areTipsOn = () => load('tips', false);

/** Tips are offered once, in a device's first game. Earlier releases stored a refusal as the lesson `all`. */
export const mayOfferTips = () =>
  load('tips', null) === null && !load('played', false) && !lessonsTaught().includes('all');

/** Tips that are turned on begin with the first lesson. @param {boolean} on */
export function saveTips(on) {
  save('tips', on);
  if (on) save('taught', []);
}

/** Saves the choice, and makes a game on the screen follow it. @param {boolean} on */
export function switchTips(on) {
  saveTips(on);
  switched.dispatchEvent(new Event('switch'));
}

/** @param {() => void} listener @param {AbortSignal} signal */
export const onTipsSwitched = (listener, signal) => switched.addEventListener('switch', listener, { signal });
