/** Shows the screen that the address asks for. */

import { openApp, pointManifestHere } from './features/app/app.js';
import { reportAddress } from './features/notifications/worker.js';
import { closeDialogs } from './lib/dialog.js';
import { h } from './lib/dom.js';
import { saveDrafts } from './lib/drafts.js';
import { adoptWantedLanguage, hasText, loadTexts, t } from './lib/i18n.js';
import { loaded, NotLoaded, preload } from './lib/loading.js';
import { followAddress, mayChangeHands, tabState, updateTabState } from './lib/navigation.js';
import { guardSecondTaps, renewShield } from './lib/second-tap.js';
import { adoptSheet } from './lib/sheet/adopt.js';
import { load, save } from './lib/storage.js';
import { applyTheme } from './lib/theme.js';
import { followUpgrades } from './lib/upgrade.js';
import { parseInvitation } from './net/invitation.js';
import { savedSeats, syncSeats } from './net/seats.js';
import { playingHere, tabToken } from './net/sharing.js';

const app = /** @type {HTMLElement} */ (document.getElementById('app'));
/** The server wrote this into the page, so it is there even if no texts load. */
const notLoaded = app.querySelector('.not-loaded > *')?.textContent;
let screen = new AbortController();

/**
 * @template Module
 * @param {string} name the screen's, in `preloads.json`
 * @param {Promise<Module>} importing
 */
function screenOf(name, importing) {
  preload(name);
  return loaded(importing);
}

const tableScreen = () => screenOf('table', import('./screens/table/table.js'));

/**
 * A screen fills `root`, and stops all its work when `signal` aborts.
 * @returns {Promise<(root: HTMLElement, signal: AbortSignal) => unknown>}
 */
async function chooseScreen() {
  const query = new URLSearchParams(location.search);
  const addedAt = query.get('app');
  if (addedAt !== null) return () => openApp(addedAt);
  if (location.pathname === '/') return (await screenOf('home', import('./screens/home/home.js'))).showHome;
  if (location.pathname.startsWith('/c/'))
    return (await screenOf('circle', import('./screens/circle/circle.js'))).showCircle;
  if (location.pathname === '/rules') return (await screenOf('rules', import('./screens/rules/rules.js'))).showRules;
  if (location.pathname === '/tv') {
    const [{ showTv }, { showTable }] = await Promise.all([
      screenOf('tv', import('./screens/tv/tv.js')),
      tableScreen(),
    ]);
    return (root, signal) => showTv(root, signal, showTable);
  }

  const { code, token: linked } = parseInvitation(location.pathname + location.hash);
  // A private link's token leaves the address bar at once, lest it be copied to a friend.
  if (linked) updateTabState({ token: linked }, `/t/${code}`);
  // A notification names its seat, since several people may play on this device.
  if (query.has('seat')) {
    const notified = savedSeats(code).find(({ seat }) => String(seat) === query.get('seat'));
    updateTabState({ token: notified?.token }, `/t/${code}`);
  }
  const television = !linked && query.has('tv');
  const watching = television || (!linked && query.has('watch'));
  const choosing = query.has('join');
  const own = watching ? undefined : tabToken(code);
  // If the storage is lost, only the cookie knows who else plays here, and no hand may show before that is known.
  if (!watching && savedSeats(code).length === 0) await syncSeats();
  const token = watching || choosing ? own : (own ?? onlySeat(code));

  if (!token && !watching) {
    const { showLanding } = await screenOf('landing', import('./screens/table/landing.js'));
    return (root, signal) => showLanding(root, signal, code);
  }
  const { showTable } = await tableScreen();
  const visit = { code, token, television, assumed: token !== own || Boolean(tabState().assumed) };
  return (root, signal) => {
    updateTabState({ token, assumed: false });
    return showTable(root, signal, visit);
  };
}

/**
 * The token to enter with unasked: this browser holds one seat at the table, or only seats that play together.
 * @param {string} code
 */
function onlySeat(code) {
  const saved = savedSeats(code);
  const together = saved.length > 0 ? playingHere(code, saved[0].token) : [];
  // A seat without a name came back from the cookie, and the landing page finds out whether it still counts.
  return saved.every(({ token, name }) => name && together.includes(token)) ? saved[0]?.token : undefined;
}

async function route() {
  screen.abort();
  const { signal } = (screen = new AbortController());
  // A call must not come back for someone else. Its table invites anew.
  if (mayChangeHands() && load('call', null, 'sessionStorage'))
    for (const key of ['call', 'invited']) save(key, null, 'sessionStorage');
  closeDialogs();
  adoptWantedLanguage();
  void adoptSheet();
  const root = h('div', { tabindex: -1 });
  try {
    // The main texts start to load at once. If they fail, `loaded` tries again and reports it.
    loadTexts().catch(() => {});
    const show = await chooseScreen();
    if (signal.aborted) return;
    if (hasText('app.name')) document.title = t('app.name');
    app.replaceChildren(root);
    // A screen reader starts again from the top, as on a new page.
    root.focus({ preventScroll: true });
    pointManifestHere();
    reportAddress();
    await show(root, signal);
    renewShield();
  } catch (error) {
    const text = hasText('app.failed') ? t('app.failed') : notLoaded;
    root.replaceChildren(h('button', { class: 'button large failed', onclick: () => location.reload() }, text));
    if (!signal.aborted) app.replaceChildren(root);
    if (!(error instanceof NotLoaded)) throw error;
  } finally {
    // At a table the socket names the server's build, and knows when no move would be lost by a reload.
    if (!root.matches('.room')) followUpgrades(signal);
  }
}

// `browser-check.js` hides the app from a browser that is too old.
if (!app.hidden) {
  applyTheme();
  guardSecondTaps();
  syncSeats();
  addEventListener('languagechange', () => {
    saveDrafts();
    route();
  });
  // The worker forgets a window that is in the browser's Back cache.
  addEventListener('pageshow', ({ persisted }) => persisted && reportAddress());
  followAddress(route);
}
