/** Shows the screen that the address asks for. */

import { openApp, pointManifestHere, registerWorker } from './app/app.js';
import { closeDialogs } from './lib/dialog.js';
import { h } from './lib/dom.js';
import { hasText, loadLanguage, t } from './lib/i18n.js';
import { followAddress, tabState, updateTabState } from './lib/navigation.js';
import { applyTheme } from './lib/preferences.js';
import { guardSecondTaps, renewShield } from './lib/second-tap.js';
import { parseInvitation } from './net/invitation.js';
import { savedSeats, syncSeats } from './net/seats.js';
import { playingHere, tabToken } from './net/sharing.js';

const app = /** @type {HTMLElement} */ (document.getElementById('app'));
let screen = new AbortController();

/**
 * A screen fills `root`, and stops all its work when `signal` aborts.
 * @returns {Promise<(root: HTMLElement, signal: AbortSignal) => unknown>}
 */
async function chooseScreen() {
  const query = new URLSearchParams(location.search);
  const addedAt = query.get('app');
  if (addedAt !== null) return () => openApp(addedAt);
  if (location.pathname === '/') return (await import('./home/home.js')).showHome;
  if (location.pathname === '/tv') return (await import('./tv/tv.js')).showTv;
  if (location.pathname.startsWith('/c/')) return (await import('./circle/screen.js')).showCircle;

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
    const { showLanding } = await import('./home/landing.js');
    return (root, signal) => showLanding(root, signal, code);
  }
  const { showRoom } = await import('./room/room.js');
  const visit = { code, token, television, assumed: token !== own || Boolean(tabState().assumed) };
  return (root, signal) => {
    updateTabState({ token, assumed: false });
    return showRoom(root, signal, visit);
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
  closeDialogs();
  const root = h('div', { tabindex: -1 });
  try {
    const [show] = await Promise.all([chooseScreen(), loadLanguage()]);
    if (signal.aborted) return;
    document.title = t('app.name');
    app.replaceChildren(root);
    // A screen reader starts again from the top, as on a new page.
    root.focus({ preventScroll: true });
    pointManifestHere();
    await show(root, signal);
    renewShield();
  } catch (error) {
    const text = hasText('app.failed') ? t('app.failed') : 'The page did not load. Tap here to try again.';
    root.replaceChildren(h('button', { class: 'button large failed', onclick: () => location.reload() }, text));
    if (!signal.aborted) app.replaceChildren(root);
    throw error;
  }
}

// `browser-check.js` hides the app from a browser that is too old.
if (!app.hidden) {
  applyTheme();
  guardSecondTaps();
  syncSeats();
  addEventListener('languagechange', route);
  followAddress(route);
  registerWorker().catch(() => {});
}
