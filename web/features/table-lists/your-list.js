/** The front page's list of the tables where this browser holds a seat. */

import { h, redraw } from '../../lib/dom.js';
import { t } from '../../lib/i18n.js';
import { button, nameText } from '../../lib/widgets.js';
import { lookUpSeat, savedSeats, syncSeats } from '../../net/seats.js';
import { playerNames } from '../../ui/seated-people.js';
import { tableTitle } from '../../ui/table-title.js';
import { tableEntry } from './table-entry.js';

/** @import { SavedSeat } from '../../net/seats.js' */
/** @import { Membership, TableView } from '../../protocol.js' */

/**
 * @typedef {object} Found
 * @property {SavedSeat} saved
 * @property {TableView} [table] absent until the server has answered
 * @property {Membership[]} holders
 */

const MOST_ASKED = 12;
/** Few enough that the ways to start a game stay near on a phone. */
const SHOWN_AT_FIRST = 2;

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
    return holders.length > 0 ? { saved, table: answers[0].table, holders } : [];
  } catch (/** @type {any} */ error) {
    return error.code === 'not_found' ? [] : { saved, holders: [] };
  }
}

/** @param {Found} found */
const isYourTurn = ({ table, holders }) => !table?.paused && holders.some((you) => you.on_turn);

/** @param {Found} found */
const rank = (found) => (isYourTurn(found) ? 0 : found.table?.status === 'finished' ? 2 : 1);

/** @param {Found} found */
function yourEntry(found) {
  const { saved, table, holders } = found;
  if (!table) {
    const title = t('home.table', { code: saved.code });
    return tableEntry({ code: saved.code, size: 4 }, { title, facts: nameText(saved.name) });
  }
  const waiting = holders.every(({ seats }) => seats.length === 0);
  const status = isYourTurn(found) ? 'turn' : waiting ? 'waiting' : table.paused ? 'paused' : table.status;
  return tableEntry(table, {
    title: tableTitle(table),
    facts: [h('strong', null, t(`home.status.${status}`)), ' · ', playerNames(table)],
    look: status,
  });
}

/**
 * Draws a line for each saved table at once, and resolves when the server's answers have filled them in.
 * @param {HTMLElement} element hidden while the list is empty
 * @param {HTMLElement} list
 * @param {AbortSignal} signal
 */
export function showYourList(element, list, signal) {
  /** @type {Found[]} */
  let tables = latestSeats().map((saved) => ({ saved, holders: [] }));
  let shown = SHOWN_AT_FIRST;

  function draw() {
    element.hidden = tables.length === 0;
    redraw(
      list,
      h('ul', { class: 'entries' }, tables.slice(0, shown).map(yourEntry)),
      tables.length > shown && button('more-yours', t('home.more'), showAll),
    );
  }
  function showAll() {
    shown = Infinity;
    draw();
    list.querySelectorAll('button')[SHOWN_AT_FIRST].focus();
  }
  async function refresh() {
    await syncSeats();
    tables = (await Promise.all(latestSeats().map(lookUp))).flat().sort((a, b) => rank(a) - rank(b));
    draw();
  }

  draw();
  document.addEventListener('visibilitychange', () => document.hidden || refresh(), { signal });
  return refresh();
}
