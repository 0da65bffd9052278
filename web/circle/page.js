/** A member's page: the way to a seat first, then the tally, and everything else below. */

import { h, redraw } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { button, nameText, note, panel, row, withNames } from '../lib/widgets.js';
import { linkBox, linkTo } from '../room/share.js';
import { morePanel } from './more.js';
import { nightPanel } from './night.js';
import { list } from './parts.js';
import { tallyPanel } from './tally/tally.js';
import { tonight } from './tonight.js';

/** @import { Circle } from './circle.js' */

/**
 * @param {HTMLElement} main
 * @param {Circle} circle
 */
export function showPage(main, circle) {
  const alerts = h('div', { class: 'circle-alerts', 'aria-live': 'polite' });
  const [play, here] = [h('div', { class: 'stack' }), h('div', { class: 'stack' })];
  const top = panel(t('circle.play'), alerts, play, here);
  main.append(
    h(
      'div',
      { class: 'circle-columns' },
      h('div', { class: 'stack' }, top, firstInvitation(circle), nightPanel(circle)),
      tallyPanel(circle),
    ),
    morePanel(circle),
  );
  circle.watch(() => {
    const hadFocus = alerts.contains(document.activeElement);
    redraw(alerts, !circle.online && h('p', { class: 'callout' }, t('circle.offline')), requests(circle));
    redraw(play, ...tonight(circle));
    redraw(here, ...whoIsHere(circle));
    if (hadFocus && !alerts.contains(document.activeElement)) play.querySelector('button')?.focus();
  });
}

/** @param {Circle} circle */
const requests = (circle) =>
  circle.page.now.requests.map(({ id, member, label }) => {
    const name = circle.nameOf(member);
    const answer = (/** @type {boolean} */ accept) => () =>
      circle.attempt({ type: 'answer_request', request: id, accept });
    return h(
      'div',
      { class: 'callout stack' },
      h('p', null, withNames('circle.request', { name }), label && ` (${label})`),
      note(t('circle.request.about')),
      row(
        button(`admit-${id}`, withNames('banner.claim.yes', { name }), answer(true)),
        button(`refuse-${id}`, t('banner.no'), answer(false)),
      ),
    );
  });

/** @param {Circle} circle */
function whoIsHere({ page, nameOf, me }) {
  const names = [...new Set([me.member, ...page.now.here])].sort((a, b) => a - b).map(nameOf);
  return [h('h3', null, t('circle.here')), list(names.map(nameText), 'chips')];
}

/**
 * While its maker is alone in a circle, its link is what they need.
 * @param {Circle} circle
 */
function firstInvitation(circle) {
  if (circle.page.members.length > 1) return undefined;
  const element = panel(t('circle.invite'), h('p', null, t('circle.invite.about')));
  linkTo(`/c/${circle.code}`).then((link) => element.append(linkBox(link, false)));
  return element;
}
