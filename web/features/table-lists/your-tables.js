/** The tables where this browser holds a seat. */

import { lookUpSeat, savedSeats, syncSeats } from '../../net/seats.js';

/** @import { SavedSeat } from '../../net/seats.js' */
/** @import { Membership, TablePreview } from '../../protocol.js' */

/** @typedef {Partial<TablePreview> & {saved: SavedSeat, holders: Membership[]}} Found without a table until the server has answered */

const MOST_ASKED = 12;

/** One seat for each table, the latest first. */
const latestSeats = () =>
  savedSeats()
    .filter(({ missing }) => !missing)
    .filter((saved, i, all) => all.findIndex(({ code }) => code === saved.code) === i)
    .slice(0, MOST_ASKED);

/**
 * Nothing if the table is gone, or no seat there counts any longer.
 * @param {SavedSeat} saved
 * @returns {Promise<Found | []>}
 */
async function lookUp(saved) {
  try {
    const answers = await Promise.all(savedSeats(saved.code).map(lookUpSeat));
    const holders = answers.flatMap(({ you }) => you ?? []);
    return holders.length > 0 ? { ...answers[0], saved, holders } : [];
  } catch (/** @type {any} */ error) {
    return error.code === 'not_found' ? [] : { saved, holders: [] };
  }
}

/** @param {Found} found */
export const isYourTurn = ({ table, holders }) => !table?.paused && holders.some((you) => you.on_turn);

/** @param {Found} found */
const rank = (found) => (isYourTurn(found) ? 0 : found.table?.status === 'finished' ? 2 : 1);

/** @returns {Found[]} what is known without asking the server */
export const savedTables = () => latestSeats().map((saved) => ({ saved, holders: [] }));

/** Those where it is your turn come first, and finished ones last. */
export async function lookUpTables() {
  await syncSeats();
  return (await Promise.all(latestSeats().map(lookUp))).flat().sort((a, b) => rank(a) - rank(b));
}
