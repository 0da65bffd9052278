/** The lists of public tables. A list with nothing in it is not shown. */

import { h, redraw } from '../../lib/dom.js';
import { t } from '../../lib/i18n.js';
import { poll } from '../../lib/poll.js';
import { button, withNames } from '../../lib/widgets.js';
import { api } from '../../net/api.js';
import { savedSeats } from '../../net/seats.js';
import { tableEntry } from './table-entry.js';

/** @import { TableSummary } from '../../protocol.js' */

const REFRESH_MS = 10_000;
const SHOWN_AT_FIRST = 6;
const SHOWN_MORE = 24;

/** @param {TableSummary} table */
function publicEntry(table) {
  const open = table.status === 'lobby';
  const yours = savedSeats(table.code).length > 0;
  const facts = [
    t('home.seats', { count: table.size }),
    open && t('home.free', { count: table.free }),
    Object.keys(table.sheet ?? table.rules).length > 0 && t('rules.house'),
  ];
  return tableEntry(table, {
    title: table.host ? withNames('room.title', { name: table.host }) : t('home.strangers'),
    facts: facts.filter(Boolean).join(' · '),
    action: t(yours ? 'home.return' : open ? 'home.join' : 'home.watch'),
    query: yours || open ? '' : '?watch',
  });
}

/**
 * More than `count` tables, if there are that many.
 * @param {'lobby' | 'playing'} status
 * @param {number} count
 */
async function fetchTables(status, count) {
  /** @type {TableSummary[]} */
  const tables = [];
  let next = '';
  do {
    const page = await api(`tables?status=${status}&active=true${next && `&after=${encodeURIComponent(next)}`}`);
    tables.push(...page.tables);
    next = page.next;
  } while (next && tables.length <= count);
  return tables;
}

/**
 * @param {'lobby' | 'playing'} status
 * @param {AbortSignal} signal
 */
export function publicTables(status, signal) {
  const list = h('div', { class: 'stack' });
  const title = t(`home.public.${status}`);
  const element = h('section', { class: 'stack public', 'aria-label': title }, h('h3', null, title), list);
  let wanted = SHOWN_AT_FIRST;
  async function refresh() {
    const tables = await fetchTables(status, wanted).catch(() => undefined);
    if (!tables) return;
    element.hidden = tables.length === 0;
    redraw(
      list,
      h('ul', { class: 'entries' }, tables.slice(0, wanted).map(publicEntry)),
      tables.length > wanted && button('more', t('home.more'), showMore, 'quiet'),
    );
  }
  function showMore() {
    wanted += SHOWN_MORE;
    return refresh();
  }
  element.hidden = true;
  poll(refresh, REFRESH_MS, signal);
  return element;
}
