/** Where a circle's link leads: its page for a member, and its door for anyone else. */

import { ifNotifying } from '../app/app.js';
import { h, loadStyle, redraw } from '../lib/dom.js';
import { errorText } from '../lib/errors.js';
import { loadTexts, t } from '../lib/i18n.js';
import { navigate, reloadIfOutdated, tabState, updateTabState } from '../lib/navigation.js';
import { preferences } from '../lib/preferences.js';
import { toast } from '../lib/toast.js';
import { button, nameText, panel, row } from '../lib/widgets.js';
import { parseInvitation } from '../net/invitation.js';
import { savedMemberships, saveMembership, syncSeats } from '../net/seats.js';
import { Circle, reopen } from './circle.js';
import { showDoor } from './door.js';
import { loadCircleParts } from './load.js';
import { getAdmitted, lookUpCircle, rethrowForCircle } from './memberships.js';
import { showPage } from './page.js';

const UPGRADE_CHECK_MS = 60_000;

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export async function showCircle(root, signal) {
  const { code } = parseInvitation(location.pathname.slice('/c/'.length));
  const pass = location.hash.match(/^#pass=([\w-]+)/)?.[1];
  // A private link's secret leaves the address bar at once, lest it be copied to a friend.
  if (pass) updateTabState({ pass }, `/c/${code}`);
  // The table's styles include those of a shared link and of the call's button.
  await Promise.all([loadCircleParts(), loadTexts('landing'), loadStyle(new URL('../room/room.css', import.meta.url))]);
  const [header, main] = [h('header', { class: 'masthead' }), h('main', { class: 'stack' })];
  const home = button('home', t('room.home'), () => navigate('/'));

  /** @param {string} title */
  function setTitle(title) {
    document.title = `${title} – ${t('app.name')}`;
    redraw(header, h('div', null, h('p', null, t('app.name')), h('h1', null, nameText(title))));
  }

  try {
    const visit = await arrive(code);
    if (signal.aborted) return;
    const isMember = visit.held.some(({ waiting }) => !waiting);
    if (isMember && !new URLSearchParams(location.search).has('join')) {
      const circle = await Circle.open(code, visit.held, signal);
      if (signal.aborted) return;
      circle.watch(() => setTitle(circle.page.title));
      showPage(main, circle);
      ifNotifying((push) => push.followCircle(code, signal));
      followUpgrades(signal);
    } else {
      setTitle(visit.door.title);
      showDoor(main, code, visit, signal);
    }
  } catch (error) {
    redraw(header, h('h1', null, t('app.name')));
    const retry = button('retry', t('circle.retry'), () => reopen(code, tabState()), 'primary');
    redraw(main, panel(t('circle.failed'), h('p', { role: 'alert' }, errorText(error)), retry));
  }
  root.className = 'page circle';
  root.append(header, main, h('footer', { class: 'panel' }, row(home), preferences()));
}

/**
 * Finds out who this device is here, with the help of the cookie or a private link.
 * @param {string} code
 */
async function arrive(code) {
  if (savedMemberships(code).length === 0) await syncSeats();
  const visit = await lookUpCircle(code);
  const { pass } = tabState();
  if (!pass) return visit;
  // Someone who keeps their private link as a bookmark must not gain a device on each visit.
  const known = savedMemberships(code).find((held) => held.pass === pass);
  if (known) saveMembership(known);
  else {
    await getAdmitted(`circles/${code}/devices`, {}, { name: '', pass }).catch((error) =>
      error.code === 'bad_token' ? toast(t('circle.link.spent')) : rethrowForCircle(error),
    );
  }
  updateTabState({ pass: undefined });
  return lookUpCircle(code);
}

/**
 * This page stays open for days, and has no socket to tell it of an upgrade, after which its dialogs would not load.
 * @param {AbortSignal} signal
 */
function followUpgrades(signal) {
  async function check() {
    if (document.hidden) return;
    const html = await fetch('/')
      .then((response) => response.text())
      .catch(() => '');
    const build = html.match(/<meta name="build" content="([^"]+)"/)?.[1];
    if (build && !signal.aborted && !document.querySelector('dialog[open]')) reloadIfOutdated(build);
  }
  const timer = setInterval(check, UPGRADE_CHECK_MS);
  document.addEventListener('visibilitychange', check, { signal });
  signal.addEventListener('abort', () => clearInterval(timer));
}
