/** Which of a table's people play together on this device. */

import { tabState, updateTabState } from '../lib/navigation.js';
import { load, save } from '../lib/storage.js';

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
  // The tab's own copy serves where the browser refuses storage.
  const candidates = [...groups.map(({ tokens }) => tokens), tabState().sharing ?? []];
  return candidates.find((tokens) => tokens.includes(token)) ?? [token];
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
