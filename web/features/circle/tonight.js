/** The main button, and the circle's tables. */

import { dayText, recentDayText } from '../../lib/dates.js';
import { h } from '../../lib/dom.js';
import { needTexts, t } from '../../lib/i18n.js';
import { navigate } from '../../lib/navigation.js';
import { save } from '../../lib/storage.js';
import { button, choices, list, nameText, row } from '../../lib/widgets.js';
import { setTogether } from '../../net/circle/together.js';
import { savedMemberships, saveMembership } from '../../net/seats.js';
import { callLink } from '../../ui/call-link.js';
import { mainButton, nameList } from './parts/parts.js';
import { acceptButton, proposalText } from './regrouping.js';
import { players, sitAt, sitTonight } from './parts/sitting.js';

/** @import { CircleNow, CircleTable } from '../../protocol.js' */
/** @import { Circle } from '../../net/circle/circle.js' */

needTexts('seats');

const EVERYONE = 'everyone';

/**
 * @param {Circle} circle
 * @param {import('../../lib/dom.js').Child} [instead] what a club night has in place of the main button
 */
export function tonight(circle, instead) {
  const { now } = circle.page;
  const table = 'table' in now.next && !instead ? now.next.table : undefined;
  const names = players(circle).map(({ member }) => circle.nameOf(member));
  return [
    circle.people.length > 1 && whoPlays(circle),
    instead ?? mainButton('sit', t(`circle.next.${nextStep(now)}`), names, () => sitTonight(circle)),
    proposal(circle),
    callLink(circle.page.settings, 'button'),
    now.tables.length > 0 && list(now.tables.map((each) => tableLine(circle, each, each.code === table))),
  ];
}

/** @param {CircleNow} now */
function nextStep({ next, tables, is_late }) {
  if (is_late) return 'watch';
  const isAnother = next.action === 'open' && tables.some(({ is_earlier }) => !is_earlier);
  return isAnother ? 'another' : next.action;
}

/** @param {Circle} circle */
function proposal(circle) {
  const { regrouping } = circle.page.now;
  if (!regrouping?.may_accept) return undefined;
  const accept = acceptButton(circle.code, circle.me.token, regrouping, circle.nameOf, circle.refresh);
  return h('div', { class: 'callout stack' }, h('p', null, proposalText(regrouping)), row(accept));
}

/** @param {Circle} circle */
const whoPlays = (circle) =>
  choices({
    key: 'who',
    title: t('circle.who'),
    values: [...circle.people.map(({ member }) => member).sort((a, b) => a - b), EVERYONE],
    value: players(circle).length > 1 ? EVERYONE : circle.me.member,
    label: (who) =>
      typeof who === 'number'
        ? nameText(circle.nameOf(who))
        : t(circle.people.length > 2 ? 'circle.who.all' : 'circle.who.both'),
    choose(who) {
      setTogether(circle.code, who === EVERYONE);
      const { token } = circle.people.find(({ member }) => member === who) ?? circle.organiserHere ?? circle.me;
      savedMemberships(circle.code).forEach((held) => held.token === token && saveMembership(held));
      return circle.actFor(token);
    },
  });

/**
 * @param {Circle} circle
 * @param {CircleTable} table
 * @param {boolean} isNext the main button leads there
 */
function tableLine(
  circle,
  { code, status, free, players: seated, progress, opened_at, changed_at = 0, is_earlier },
  isNext,
) {
  const teams = [...new Set(seated.map(({ team }) => team))].sort();
  const namesOf = (/** @type {number} */ team) => [
    ...new Set(seated.filter((player) => player.team === team).map(({ name }) => name || t('circle.erased'))),
  ];
  const teamLine = (/** @type {number} */ team) =>
    h(
      'p',
      { class: 'team-line' },
      nameList(namesOf(team)),
      status === 'playing' && progress && h('span', null, t('circle.table.progress', { percent: progress[team] })),
    );
  const isYours = seated.some(({ member }) => member === circle.me.member);
  const hasBot = seated.some(({ kind }) => kind === 'bot');
  const hasRoom = status !== 'playing' && (free > 0 || hasBot);
  const sit = () => sitAt(circle, code);
  const watch = () => navigate(`/t/${code}?watch`);
  const isToday = recentDayText(changed_at) === t('date.today');
  const title =
    is_earlier && status === 'playing'
      ? t('circle.table.earlier', { day: dayText(isToday ? opened_at : changed_at) })
      : t(`circle.table.${status}`);
  const day = !is_earlier && !isToday && recentDayText(changed_at);
  const details = [day, free > 0 && t('home.free', { count: free })].filter(Boolean).join(' · ');
  const back = is_earlier ? 'circle.table.finish' : 'circle.table.return';
  function askForSeat() {
    // The table's landing page offers this name, and under it the seat counts for the member.
    save('name', circle.nameOf(circle.me.member));
    navigate(`/t/${code}?join`);
  }
  return [
    h('h3', null, title, details && h('small', null, details)),
    status === 'lobby' ? h('p', null, nameList(teams.flatMap(namesOf))) : teams.map(teamLine),
    !isNext &&
      row(
        (isYours || hasRoom) && button(`${isYours ? 'return' : 'sit'}-${code}`, t(isYours ? back : 'seat.sit'), sit),
        !isYours && status === 'playing' && hasBot && button(`ask-${code}`, t('landing.ask'), askForSeat),
        !isYours && button(`watch-${code}`, t('home.watch'), watch),
      ),
  ];
}
