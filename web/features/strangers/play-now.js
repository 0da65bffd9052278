/** Getting a seat among strangers. */

import { navigate } from '../../lib/navigation.js';
import { load } from '../../lib/storage.js';
import { amongStrangers } from '../../lib/table-kind.js';
import { post } from '../../net/api.js';
import { avoidedTables } from '../../net/avoided.js';
import { lookUpSeat, savedSeats, saveSeat, syncSeats } from '../../net/seats.js';

/** @import { SavedSeat } from '../../net/seats.js' */

/** A game among strangers is over long before this many later seats have been taken. */
const MOST_ASKED = 5;

/** The kind of game last chosen on this device. */
export const prefersQuick = () => load('quick', /** @type {boolean} */ (false));

/**
 * A lobby's seat counts only while another tab is there: otherwise the server is about to give it away.
 * @param {SavedSeat} saved
 */
async function isAwaited(saved) {
  const { table, you } = await lookUpSeat(saved);
  if (!amongStrangers(table) || !you) return false;
  return table.status === 'playing' || (table.status === 'lobby' && table.seats[you.seats[0]].connected);
}

/** This browser's seat at an unfinished table among strangers. */
async function seatHeld() {
  await syncSeats();
  const latest = savedSeats()
    .filter(({ missing }) => !missing)
    .slice(0, MOST_ASKED);
  // One table that won't open must not stop anyone from playing at another.
  const awaited = await Promise.all(latest.map((saved) => isAwaited(saved).catch(() => false)));
  return latest[awaited.indexOf(true)];
}

/**
 * Goes to a table among strangers: back to an unfinished one, or else to where the server finds a seat.
 * It rejects with the server's refusal.
 * @param {{name: string, quick?: boolean}} wish
 * @param {'pushState' | 'replaceState'} [how] as for `navigate`
 */
export async function playNow({ name, quick }, how) {
  const held = await seatHeld();
  const wish = { name, quick: quick || undefined };
  // A try that got no answer is repeated, even if the tables to avoid have changed since.
  const purpose = `play ${JSON.stringify(wish)}`;
  const { code, token, seat } = held ?? (await post('play', { ...wish, avoid: avoidedTables() }, purpose));
  if (!held) saveSeat({ code, token, seat, name });
  navigate(`/t/${code}`, { token }, how);
}
