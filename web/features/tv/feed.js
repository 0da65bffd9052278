/** What the server says is worth watching. */

import { api } from '../../net/api.js';

/** @import { FeaturedGame, View } from '../../protocol.js' */
/** @import { Playing } from '../../game/types.js' */

/** @typedef {Omit<FeaturedGame, 'view'> & {view: Playing}} Feature the game to show */

/**
 * The game that is shown, for as long as the server keeps to it, and then another. Nothing if no answer came.
 * @param {Feature} [shown]
 * @returns {Promise<Feature | undefined>}
 */
export const nextFeature = (shown) =>
  api(shown && !shown.exhibition ? `tv?following=${shown.view.table.code}` : 'tv').catch(() => undefined);

/**
 * @param {Feature} a
 * @param {Feature} b
 */
export const isSameTable = (a, b) => a.exhibition === b.exhibition && a.view.table.code === b.view.table.code;

/**
 * What happened between two views of a table, as far as the later one's log goes back.
 * @param {View} before
 * @param {View} after
 */
export function eventsBetween(before, after) {
  const seen = Math.max(-1, ...Object.keys(before.log).map(Number));
  return Object.entries(after.log).flatMap(([seq, event]) => (Number(seq) > seen ? event : []));
}
