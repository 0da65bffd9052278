/** Where a table's link leads someone who has no seat there yet, or several. */

import { continueButtons, mountPanels } from '../../features/joining/panels.js';
import { lastPlayers, lookAround } from '../../features/joining/visitor.js';
import { h, redraw } from '../../lib/dom.js';
import { errorText } from '../../lib/errors.js';
import { t } from '../../lib/i18n.js';
import { whenLoaded } from '../../lib/loading.js';
import { navigate } from '../../lib/navigation.js';
import { poll } from '../../lib/poll.js';
import { load } from '../../lib/storage.js';
import { button, note, panel, row } from '../../lib/widgets.js';
import { savedSeats } from '../../net/seats.js';
import { boardPicture } from '../../ui/board-picture.js';
import { preferences } from '../../ui/preferences.js';
import { playerNames } from '../../ui/seated-people.js';
import { tableTitle } from '../../ui/table-title.js';

/** @import { TableLookup } from '../../features/joining/visitor.js' */

const REFRESH_MS = 3000;

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 * @param {string} code
 */
export function showLanding(root, signal, code) {
  const header = h('header', { class: 'masthead' });
  const main = h('main', { class: 'columns' });
  const mayAssume = !new URLSearchParams(location.search).has('join');
  /** @type {((lookup: TableLookup) => void) | undefined} */
  let draw;
  let missing = false;

  /** @param {TableLookup} lookup */
  function show(lookup) {
    const { table, held } = lookup;
    if (signal.aborted) return;
    if (!draw && mayAssume && held.length > 0 && lastPlayers(lookup).length === held.length)
      return navigate(`/t/${code}`, { token: held[0].token, assumed: true }, 'replaceState');
    const titles = [h('p', null, t('app.name')), h('h1', null, tableTitle(table)), h('p', null, playerNames(table))];
    redraw(header, boardPicture(table.size, table.seats), h('div', null, titles));
    (draw ??= mountPanels(main, lookup, playNow))(lookup);
  }

  /** @param {import('../../lib/errors.js').Failure} error */
  function fail(error) {
    missing = error.code === 'not_found';
    if (draw && !missing) return;
    // A saved seat may still open, since its socket retries by itself.
    const saved = missing ? [] : savedSeats(code).filter(({ name }) => name);
    redraw(header, h('h1', null, t('app.name')));
    redraw(
      main,
      panel(
        t('landing.failed'),
        h('p', { role: 'alert' }, errorText(error)),
        missing && note(t('landing.missing')),
        continueButtons(code, saved),
      ),
    );
  }

  root.className = 'page landing';
  root.append(
    header,
    main,
    h('footer', { class: 'panel' }, row(button('home', t('room.home'), () => navigate('/'))), preferences()),
  );
  // Asking again for a table that doesn't exist would count as guessing.
  poll(async () => missing || lookAround(code).then(show, fail), REFRESH_MS, signal);
}

const playNow = () =>
  whenLoaded(import('../../features/strangers/play-now-dialog.js'), ({ openPlayNowDialog }) =>
    openPlayNowDialog(load('name', '')),
  );
