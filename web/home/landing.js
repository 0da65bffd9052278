/** Where a table's link leads someone who has no seat there yet. */

import { h, redraw } from '../lib/dom.js';
import { errorText } from '../lib/errors.js';
import { form, nameField } from '../lib/form.js';
import { ruleSentence } from '../lib/house.js';
import { t } from '../lib/i18n.js';
import { navigate, tabState } from '../lib/navigation.js';
import { allSeats } from '../lib/players.js';
import { preferences } from '../lib/preferences.js';
import { boardPicture, roster, seatButton, tableTitle } from '../lib/roster.js';
import { button, nameText, note, panel, row } from '../lib/widgets.js';
import { api, poll } from '../net/api.js';
import { savedSeats, saveSeat } from '../net/seats.js';

/** @import { TableView } from '../protocol.js' */

const REFRESH_MS = 3000;

/**
 * The seat to ask for when none is free: a bot's, or else that of someone who has gone.
 * @param {TableView} table
 */
const spareSeat = (table) =>
  allSeats(table).find((seat) => table.seats[seat].kind === 'bot') ??
  allSeats(table).find((seat) => !table.seats[seat].connected && seat !== table.host);

/** @param {TableView} table */
const isFull = (table) => Object.keys(table.seats).length === table.size;

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 * @param {string} code
 */
export function showLanding(root, signal, code) {
  const held = savedSeats(code);
  const name = nameField(held.length > 0 ? '' : undefined);
  const [header, advice, actions, seats] = [
    h('header', { class: 'masthead' }),
    h('div', { class: 'stack' }),
    h('div', { class: 'stack' }),
    h('div', { class: 'stack' }),
  ];
  const main = h('main', { class: 'columns' });
  const enter = (/** @type {string} */ token) => navigate(`/t/${code}`, { token }, 'replaceState');
  /** @type {TableView | undefined} */
  let shown;
  let missing = false;

  /**
   * @param {'join' | 'requests'} route
   * @param {number} [seat]
   */
  const take = (route, seat) =>
    name.submit(async (typed) => {
      const granted = await api(`tables/${code}/${route}`, { body: { name: typed, seat } });
      saveSeat({ code, token: granted.token, seat: granted.seat, name: typed });
      enter(granted.token);
    });

  function takeAny() {
    if (!shown || !isFull(shown)) return take('join');
    const spare = spareSeat(shown);
    return spare === undefined ? name.complain(t('landing.choose')) : take('requests', spare);
  }

  /** @param {TableView} table */
  function draw(table) {
    const full = isFull(table);
    const { turnedAway } = tabState();
    const rules = Object.entries(table.rules).map(([key, value]) =>
      h('li', null, ruleSentence(key, value, table.size)),
    );
    const seatAction = (/** @type {number} */ seat) =>
      table.seats[seat]
        ? full && seatButton(table, seat, 'ask', t('landing.ask_this'), () => take('requests', seat))
        : seatButton(table, seat, 'sit', t('seat.sit'), () => take('join', seat));
    const names = Object.values(table.seats).map((player, i) => [i > 0 && ', ', nameText(player.name)]);
    redraw(
      header,
      boardPicture(table.size, table.seats),
      h('div', null, h('p', null, t('app.name')), h('h1', null, tableTitle(table)), h('p', null, names)),
    );
    redraw(
      advice,
      turnedAway && h('p', { class: 'callout' }, t(`landing.${turnedAway}`)),
      held.map(({ token, name: holder }, i) =>
        button(`held-${i}`, t('landing.continue', { name: holder }), () => enter(token), 'primary large'),
      ),
      h('p', null, t(full ? `landing.full.${table.status}` : held.length > 0 ? 'landing.another' : 'landing.welcome')),
    );
    redraw(
      actions,
      (!full || spareSeat(table) !== undefined) &&
        h(
          'button',
          { class: held.length > 0 ? 'button' : 'button primary large', 'data-key': 'take' },
          t(full ? 'landing.ask' : 'landing.sit'),
        ),
      button('watch', t('landing.watch'), () => navigate(`/t/${code}?watch`)),
    );
    redraw(
      seats,
      roster(table, seatAction),
      rules.length > 0 && [h('h3', null, t('rules.house')), h('ul', { class: 'sentences' }, rules)],
    );
    if (!shown)
      main.replaceChildren(
        panel(t('landing.title'), advice, form(takeAny, name.element, actions)),
        panel(t('landing.who'), seats),
      );
    shown = table;
  }

  /** @param {import('../lib/errors.js').Failure} error */
  function fail(error) {
    missing = error.code === 'not_found';
    if (shown && !missing) return;
    redraw(header, h('h1', null, t('app.name')));
    redraw(
      main,
      panel(t('landing.failed'), h('p', { role: 'alert' }, errorText(error)), missing && note(t('landing.missing'))),
    );
  }

  root.className = 'page landing';
  root.append(
    header,
    main,
    h('footer', { class: 'panel' }, row(button('home', t('room.home'), () => navigate('/'))), preferences()),
  );
  // Asking again for a table that doesn't exist would count as guessing.
  poll(
    async () => missing || api(`tables/${code}`, { token: held[0]?.token }).then(({ table }) => draw(table), fail),
    REFRESH_MS,
    signal,
  );
}
