/** A member's page: the way to a seat first, then the tally, and everything else below. */

import { h, redraw } from '../../lib/dom.js';
import { t } from '../../lib/i18n.js';
import { whenLoaded } from '../../lib/loading.js';
import { nameKey } from '../../lib/names.js';
import { tabState } from '../../lib/navigation.js';
import { button, list, nameText, note, panel, row, withNames } from '../../lib/widgets.js';
import { linkBox, linkTo } from '../../ui/share.js';
import { gameNightPanel } from './game-night.js';
import { morePanel } from './more.js';
import { checkWord } from './parts/device-words.js';
import { questions } from './questions.js';
import { tallyPanel } from './tally/tally.js';
import { tonight } from './tonight.js';

/** @import { Circle } from '../../net/circle/circle.js' */

/** Of the pressing questions, a phone has room for one above the main button. The next few follow it. */
const MOST_UNFOLDED = 3;

/**
 * @param {HTMLElement} main
 * @param {Circle} circle
 */
export function showPage(main, circle) {
  const liveBox = () => h('div', { class: 'circle-alerts', 'aria-live': 'polite' });
  // When a family joins all at once, their lines of the tally must not push the main button off the screen.
  const [alerts, further, later] = [liveBox(), liveBox(), liveBox()];
  // It is never drawn anew, so that it stays open while its questions are answered.
  const [foldTitle, folded] = [h('summary'), h('div', { class: 'circle-alerts' })];
  const fold = h('details', null, foldTitle, folded);
  const isAnswering = () => [alerts, further, fold, later].some((box) => box.contains(document.activeElement));
  const [play, here] = [h('div', { class: 'stack' }), h('div', { class: 'stack' })];
  const top = panel(t('circle.play'), alerts, play, further, fold, later, here);
  const clubBox = h('div', { class: 'stack' });
  /** @type {(() => import('../../lib/dom.js').Child) | undefined} */
  let clubPart;
  let isClubAskedFor = false;
  main.append(
    h(
      'div',
      { class: 'circle-columns' },
      h('div', { class: 'stack' }, top, clubBox, firstInvitation(circle), gameNightPanel(circle)),
      tallyPanel(circle),
    ),
    morePanel(circle),
  );

  function loadClub() {
    isClubAskedFor = true;
    whenLoaded(import('./club/panel.js'), (part) => (clubPart = part.showClubNight(clubBox, circle, draw)));
  }

  function draw() {
    const { night } = circle.page.now;
    if ((night || circle.page.knockout_waits || tabState().lastNight) && !isClubAskedFor) loadClub();
    const hadFocus = isAnswering();
    const asked = questions(circle.outlooks, circle);
    const offline = !circle.online && h('p', { class: 'callout' }, t('circle.offline'));
    const pressing = asked.filter(({ canWait }) => !canWait).map(callout);
    const rest = pressing.splice(MOST_UNFOLDED);
    redraw(alerts, offline, circle.waiting.map(waitingHere), pressing[0]);
    redraw(further, pressing.slice(1));
    redraw(foldTitle, t('circle.more_waiting', { count: rest.length }));
    redraw(folded, rest);
    fold.hidden = rest.length === 0;
    redraw(later, asked.filter(({ canWait }) => canWait).map(callout), unanswerable(circle));
    redraw(play, ...tonight(circle, night?.status === 'open' ? (clubPart?.() ?? []) : undefined), waitingLine(circle));
    redraw(here, ...whoIsHere(circle));
    if (hadFocus && !isAnswering()) play.querySelector('button')?.focus();
  }
  circle.watch(draw);
}

/** @param {import('./questions.js').Question} question */
const callout = ({ text, about, answers }) =>
  h('div', { class: 'callout stack' }, h('p', null, text), about && note(about), row(answers));

/**
 * Whoever waits has been told to ask a member, so a member who is shown no question needs to know why.
 * @param {Circle} circle
 */
function unanswerable({ outlooks, waiting }) {
  const requests = outlooks.flatMap(({ now }) => now.requests);
  const isStuck = requests.length > 0 && waiting.length === 0 && !requests.some(({ may_answer }) => may_answer);
  return isStuck && note(t('circle.request.others'));
}

/**
 * Someone who shares this device with a member gets no waiting screen, and still needs their word.
 * @param {import('../../net/circle/memberships.js').Held} asker
 */
const waitingHere = ({ name, word }) =>
  h('p', { class: 'callout' }, withNames('circle.wait.here', { name }), ' ', checkWord(word));

/**
 * Tells a new member why their wins from the paper tally, or from when they were a member before, are not beside
 * their name.
 * @param {Circle} circle
 */
function waitingLine({ page, me, member, nameOf, may, attempt }) {
  const request = page.now.line_requests?.find((each) => each.member === me.member);
  if (request?.former) {
    const answer = (/** @type {boolean} */ accept) => () =>
      attempt({ type: 'confirm_member', member: me.member, accept });
    const text = [
      withNames(may('vouch') ? 'circle.old_place.ask' : 'circle.old_place.waits', { name: request.line }),
      ' ',
      !may('vouch') && checkWord(me.word),
    ];
    const answers = [
      may('vouch') && button('old-place', t('circle.old_place.yes'), answer(true)),
      button('namesake', t('circle.old_place.no'), answer(false)),
    ];
    return callout({ text, answers: answers.flatMap((each) => each || []) });
  }
  if (member(me.member)?.known) return undefined;
  const line = request?.line ?? page.unclaimed.find(({ name }) => nameKey(name) === nameKey(nameOf(me.member)))?.name;
  return line && note([withNames('circle.claim.waits', { line }), ' ', checkWord(me.word)]);
}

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
  linkTo(`/c/${circle.code}`).then((link) => element.append(linkBox(link, false, '')));
  return element;
}
