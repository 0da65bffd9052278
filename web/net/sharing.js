/** Which of a table's people play together on this device. */

import { tabState, updateTabState } from '../lib/navigation.js';
import { load, save } from '../lib/storage.js';
import { hasChangedHands, savedSeats } from './seats.js';

const MOST_GROUPS = 20;

/** @typedef {{code: string, tokens: string[]}} Group */

const savedGroups = () => load('sharing', /** @type {Group[]} */ ([])).filter((group) => Array.isArray(group?.tokens));

/**
 * The tokens of everyone who plays here together with this one, itself included.
 * @param {string} code
 * @param {string} token
 */
export function playingHere(code, token) {
  const groups = savedGroups().filter((group) => group.code === code);
  const seats = savedSeats(code);
  // The tab's own copy serves where the browser refuses storage. Someone may have parted since, in another tab.
  const inTab = (tabState().sharing ?? []).filter((each) => !seats.some((held) => held.token === each && held.parted));
  // The cookie holds no groups. Its seats at one table played together, unless it marks that people there have parted.
  const restored = hasChangedHands(code) ? [] : seats.filter((held) => held.restored).map((held) => held.token);
  const candidates = [...groups.map(({ tokens }) => tokens), inTab, restored];
  return candidates.find((tokens) => tokens.includes(token)) ?? [token];
}

/**
 * This tab's seat. An earlier entry of the history, or another tab, may name someone who has stopped playing here since.
 * @param {string} code
 */
export function tabToken(code) {
  const { token, sharing = [] } = tabState();
  const seats = savedSeats(code);
  const isOutdated = seats.some((held) => held.token === token && held.parted && sharing.includes(held.token));
  return isOutdated ? seats.find(({ parted }) => !parted)?.token : token;
}

/**
 * From now on these people open together, and apart from anyone that they played with before.
 * @param {string} code
 * @param {string[]} tokens
 */
export function playTogether(code, tokens) {
  const others = savedGroups().filter((group) => !group.tokens.some((token) => tokens.includes(token)));
  save('sharing', [...(tokens.length > 1 ? [{ code, tokens }] : []), ...others].slice(0, MOST_GROUPS));
  updateTabState({ sharing: tokens });
}
