/** Where a circle's link leads: its page for a member, and its door for anyone else. */

import { deletedPanel, findDeletion } from '../../features/circle/deleted.js';
import { lossText, showDoor } from '../../features/circle/door.js';
import { showPage } from '../../features/circle/page.js';
import { sitIfAsked } from '../../features/circle/parts/sitting.js';
import { ifNotifying } from '../../features/notifications/worker.js';
import { preferencesButton } from '../../features/preferences/button.js';
import { h, redraw } from '../../lib/dom.js';
import { errorText, showError } from '../../lib/errors.js';
import { t } from '../../lib/i18n.js';
import { loaded, whenLoaded } from '../../lib/loading.js';
import { tabState, updateTabState } from '../../lib/navigation.js';
import { askUntilAnswered, pause } from '../../lib/poll.js';
import { toast } from '../../lib/toast.js';
import { serverBuild } from '../../lib/upgrade.js';
import { button, nameText, panel } from '../../lib/widgets.js';
import { Circle, isWall, reopen } from '../../net/circle/circle.js';
import { lookUpWithSeats, markSeen } from '../../net/circle/kept-group.js';
import { getAdmitted, lookUpCircle, rethrowForCircle } from '../../net/circle/memberships.js';
import { parseInvitation } from '../../net/invitation.js';
import { savedMemberships, saveMembership, syncSeats } from '../../net/seats.js';
import { homeLink, pageLinks } from '../../ui/page-links.js';

const RETRY_MS = 3000;

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export async function showCircle(root, signal) {
  const { code } = parseInvitation(location.pathname.slice('/c/'.length));
  const pass = location.hash.match(/^#pass=([\w-]+)/)?.[1];
  // A private link's secret leaves the address bar at once, lest it be copied to a friend.
  if (pass) updateTabState({ pass }, `/c/${code}`);
  const [header, main] = [h('header', { class: 'masthead' }), h('main', { class: 'stack' })];

  /** @param {string} title */
  function setTitle(title) {
    document.title = `${title} – ${t('app.name')}`;
    redraw(header, h('div', null, h('p', null, t('app.name')), h('h1', null, nameText(title))));
  }

  async function enter() {
    const lookup = await arrive(code);
    if (signal.aborted) return;
    const isMember = lookup.held.some(({ waiting }) => !waiting);
    if (isMember && !new URLSearchParams(location.search).has('join')) {
      const circle = await Circle.fetch(code, lookup.held, signal);
      if (signal.aborted) return;
      circle.watch(() => setTitle(circle.page.title));
      if (isWall()) {
        const { showWall } = await loaded(import('../../features/circle/club/wall.js'));
        return showWall(main, circle);
      }
      circle.open = openers(circle);
      showPage(main, circle);
      markSeen(code);
      for (const loss of lookup.lost) toast(lossText(loss));
      ifNotifying((push) => push.followCircle(code, signal));
      await sitIfAsked(circle);
    } else {
      setTitle(lookup.door.title);
      showDoor(main, code, lookup, signal);
    }
  }

  /** @param {import('../../lib/errors.js').Failure} error */
  async function offerToRestore(error) {
    const deletion = error.code === 'no_circle' && (await findDeletion(code));
    if (!deletion) throw error;
    setTitle(deletion.title);
    redraw(main, deletedPanel(code, deletion));
  }

  async function reopenWhenServerAnswers() {
    await pause(RETRY_MS, signal);
    if (await askUntilAnswered(serverBuild, RETRY_MS, signal)) reopen(code, tabState());
  }

  /** @param {import('../../lib/errors.js').Failure} error */
  function showFailure(error) {
    redraw(header, h('h1', null, t('app.name')));
    const retry = button('retry', t('circle.retry'), () => reopen(code, tabState()), 'primary');
    redraw(main, panel(t('circle.failed'), h('p', { role: 'alert' }, errorText(error)), retry));
    if (error.code === 'offline' || error.code === 'unavailable') reopenWhenServerAnswers();
  }

  await enter().catch(offerToRestore).catch(showFailure);
  root.className = isWall() ? 'page circle with-wall' : 'page circle';
  root.append(header, main, pageLinks(homeLink(), preferencesButton()));
}

/**
 * Finds out who this device is here, with the help of the cookie, a kept table's seat or a private link.
 * @param {string} code
 */
async function arrive(code) {
  if (savedMemberships(code).length === 0) await syncSeats();
  const lookup = await lookUpWithSeats(code);
  const { pass } = tabState();
  if (!pass) return lookup;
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
 * @param {Circle} circle
 * @returns {import('../../net/circle/circle.js').Openers}
 */
const openers = ({ code, signal }) => ({
  notifications: () =>
    whenLoaded(import('../../features/notifications/dialog.js'), ({ openNotifications }) =>
      openNotifications((push) => push.followCircle(code, signal)),
    ),
  replay: ({ table, game }, number) =>
    whenLoaded(import('../../features/replay/dialog.js'), ({ showReplay }) =>
      showReplay({ code: table, game, number }).catch((error) =>
        error.code === 'not_found' ? toast(t('circle.history.no_replay')) : showError(error),
      ),
    ),
});
