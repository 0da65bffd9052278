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
import { deletedPanel, findDeletion } from './deleted.js';
import { lossText, showDoor } from './door.js';
import { lookUpWithSeats, markSeen } from './kept-group.js';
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

  async function enter() {
    const visit = await arrive(code);
    if (signal.aborted) return;
    const isMember = visit.held.some(({ waiting }) => !waiting);
    if (isMember && !new URLSearchParams(location.search).has('join')) {
      const circle = await Circle.open(code, visit.held, signal);
      if (signal.aborted) return;
      circle.watch(() => setTitle(circle.page.title));
      showPage(main, circle);
      markSeen(code);
      for (const loss of visit.lost) toast(lossText(loss));
      ifNotifying((push) => push.followCircle(code, signal));
      followUpgrades(signal);
    } else {
      setTitle(visit.door.title);
      showDoor(main, code, visit, signal);
    }
  }

  /** @param {import('../lib/errors.js').Failure} error */
  async function offerToRestore(error) {
    const deletion = error.code === 'no_circle' && (await findDeletion(code));
    if (!deletion) throw error;
    setTitle(deletion.title);
    redraw(main, deletedPanel(code, deletion));
  }

  /** @param {unknown} error */
  function showFailure(error) {
    redraw(header, h('h1', null, t('app.name')));
    const retry = button('retry', t('circle.retry'), () => reopen(code, tabState()), 'primary');
    redraw(main, panel(t('circle.failed'), h('p', { role: 'alert' }, errorText(error)), retry));
  }

  await enter().catch(offerToRestore).catch(showFailure);
  root.className = 'page circle';
  root.append(header, main, h('footer', { class: 'panel' }, row(home), preferences()));
}

/**
 * Finds out who this device is here, with the help of the cookie, a kept table's seat or a private link.
 * @param {string} code
 */
async function arrive(code) {
  if (savedMemberships(code).length === 0) await syncSeats();
  const visit = await lookUpWithSeats(code);
  const { pass } = tabState();
  if (!pass) return visit;
  // Someone who keeps their private link as a bookmark must not gain a device on each visit.
  const known = savedMemberships(code).find((held) => held.pass === pass && !held.missing);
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
