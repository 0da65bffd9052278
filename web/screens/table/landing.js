/** Where a table's link leads someone who has no seat there yet, or several. */

import { continueButtons, mountPanel } from '../../features/joining/panels.js';
import { lastPlayers, lookAround } from '../../features/joining/visitor.js';
import { preferencesButton } from '../../features/preferences/button.js';
import { h, redraw } from '../../lib/dom.js';
import { errorText } from '../../lib/errors.js';
import { fileUrl } from '../../lib/files.js';
import { t } from '../../lib/i18n.js';
import { whenLoaded } from '../../lib/loading.js';
import { navigate, tabState } from '../../lib/navigation.js';
import { poll } from '../../lib/poll.js';
import { note, panel, withNames } from '../../lib/widgets.js';
import { savedSeats } from '../../net/seats.js';
import { homeLink, pageLinks } from '../../ui/page-links.js';
import { wayIn } from '../../ui/seated-people.js';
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
  const main = h('main', { class: 'stack' });
  const picture = h('img', { src: fileUrl('art/hero.svg'), alt: '' });
  const mayAssume = !new URLSearchParams(location.search).has('join');
  /** @type {((lookup: TableLookup) => void) | undefined} */
  let draw;
  let missing = false;

  /** @param {TableLookup} lookup */
  function show(lookup) {
    const { held } = lookup;
    if (signal.aborted) return;
    if (!draw && mayAssume && held.length > 0 && lastPlayers(lookup).length === held.length)
      return navigate(`/t/${code}`, { token: held[0].token, assumed: true }, 'replaceState');
    const words = [h('h1', null, greeting(lookup)), h('p', null, t('landing.game'))];
    redraw(header, picture, h('div', null, words));
    (draw ??= mountPanel(main, lookup, playNow))(lookup);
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
  root.append(header, main, pageLinks(homeLink(), preferencesButton()));
  // Asking again for a table that doesn't exist would count as guessing.
  poll(async () => missing || lookAround(code).then(show, fail), REFRESH_MS, signal);
}

/** Only a table that has a seat to give can be said to invite. @param {TableLookup} lookup */
function greeting({ table, held }) {
  const host = table.seats[table.away_host ?? table.host ?? -1];
  const invites = host && held.length === 0 && !tabState().turnedAway && wayIn(table).way === 'free';
  return invites ? withNames('landing.invites', { name: host.name }) : tableTitle(table);
}

const playNow = () =>
  whenLoaded(import('../../features/strangers/play-now-dialog.js'), ({ openPlayNowDialog }) => openPlayNowDialog());
