/** The front page's lists: your unfinished tables, and the public ones. */

import { h, redraw } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { navigate } from '../lib/navigation.js';
import { allSeats, playerName } from '../lib/players.js';
import { boardPicture, tableTitle } from '../lib/roster.js';
import { button, nameText, note, panel } from '../lib/widgets.js';
import { api, poll } from '../net/api.js';
import { savedSeats, saveSeat } from '../net/seats.js';

/** @import { TableSummary, TableView } from '../protocol.js' */

const MOST_ASKED = 12;
/** Few enough that the ways to start a game stay in sight on a phone. */
const YOURS_AT_FIRST = 2;
const REFRESH_MS = 10_000;
const PAGE = 6;

/**
 * @param {{code: string, size: number, seats?: TableView['seats']}} table
 * @param {string} title
 * @param {(string | false)[]} facts
 * @param {string} action
 * @param {string} [query]
 */
const entry = ({ code, size, seats }, title, facts, action, query = '') =>
  h(
    'li',
    null,
    button(
      code,
      [
        boardPicture(size, seats),
        h('span', null, h('b', null, nameText(title)), h('small', null, facts.filter(Boolean).join(' · '))),
        h('em', null, action),
      ],
      () => navigate(`/t/${code}${query}`),
      'entry',
    ),
  );

/** @param {import('../net/seats.js').SavedSeat} saved */
async function lookUp(saved) {
  try {
    return /** @type {TableView} */ ((await api(`tables/${saved.code}`, { token: saved.token })).table);
  } catch (/** @type {any} */ error) {
    // The token is kept: the host may only have started the server on the wrong database.
    if (error.code === 'not_found') saveSeat({ ...saved, missing: true });
  }
}

/** @param {TableView} table */
function yourEntry(table) {
  const names = allSeats(table).flatMap((seat) => (table.seats[seat] ? playerName(table, seat) : []));
  const status = t(`home.status.${table.paused ? 'paused' : table.status}`);
  return entry(table, tableTitle(table), [status, names.join(', ')], t('home.resume'));
}

export function yourTables() {
  const box = h('div', { hidden: true });
  const byTable = new Map(savedSeats().flatMap((saved) => (saved.missing ? [] : [[saved.code, saved]])));
  Promise.all([...byTable.values()].slice(0, MOST_ASKED).map(lookUp)).then((tables) => {
    const entries = tables.flatMap((table) => (table && table.status !== 'finished' ? yourEntry(table) : []));
    box.hidden = entries.length === 0;
    const list = h('ul', { class: 'entries' }, entries.slice(0, YOURS_AT_FIRST));
    const more = button('more-yours', t('home.more'), () => {
      list.append(...entries.slice(YOURS_AT_FIRST));
      entries[YOURS_AT_FIRST].querySelector('button')?.focus();
      more.remove();
    });
    box.append(panel(t('home.yours'), list, entries.length > YOURS_AT_FIRST && more));
  });
  return box;
}

/** @param {TableSummary} table */
function publicEntry(table) {
  const open = table.status === 'lobby';
  const facts = [
    t('home.players', { count: table.size }),
    open && t('home.free', { count: table.free }),
    Object.keys(table.rules).length > 0 && t('rules.house'),
  ];
  const title = table.host ? t('room.title', { name: table.host }) : t('app.name');
  return entry(table, title, facts, t(open ? 'home.join' : 'home.watch'), open ? '' : '?watch');
}

/**
 * @param {'lobby' | 'playing'} status
 * @param {AbortSignal} signal
 */
function publicList(status, signal) {
  const box = h('div', { class: 'stack' });
  let wanted = PAGE;
  const refresh = async () => {
    /** @type {TableSummary[]} */
    const tables = [];
    let next = '';
    do {
      const page = await api(`tables?status=${status}${next && `&after=${encodeURIComponent(next)}`}`).catch(
        () => undefined,
      );
      if (!page) return redraw(box, note(t('error.offline')));
      tables.push(...page.tables);
      next = page.next;
    } while (next && tables.length <= wanted);
    redraw(
      box,
      tables.length > 0
        ? h('ul', { class: 'entries' }, tables.slice(0, wanted).map(publicEntry))
        : note(t(`home.public.${status}.none`)),
      tables.length > wanted && button('more', t('home.more'), showMore),
    );
  };
  const showMore = () => {
    wanted += 4 * PAGE;
    refresh();
  };
  poll(refresh, REFRESH_MS, signal);
  return panel(t(`home.public.${status}`), box);
}

/** @param {AbortSignal} signal */
export const publicTables = (signal) =>
  h('div', { class: 'columns' }, publicList('lobby', signal), publicList('playing', signal));
