/** The main button, and the circle's tables. */

import { h } from '../../lib/dom.js';
import { showError } from '../../lib/errors.js';
import { needTexts, t } from '../../lib/i18n.js';
import { navigate, tabState, updateTabState } from '../../lib/navigation.js';
import { save } from '../../lib/storage.js';
import { toast } from '../../lib/toast.js';
import { button, choices, list, nameText, row, withNames } from '../../lib/widgets.js';
import { post } from '../../net/api.js';
import { rethrowForCircle } from '../../net/circle/memberships.js';
import { playsTogether, setTogether } from '../../net/circle/together.js';
import { forgetSeat, lookUpSeat, savedMemberships, savedSeats, saveMembership, saveSeat } from '../../net/seats.js';
import { playTogether } from '../../net/sharing.js';
import { callLink } from '../../ui/call-link.js';
import { nameList } from './parts/parts.js';

/** @import { CircleTable } from '../../protocol.js' */
/** @import { Circle } from '../../net/circle/circle.js' */

needTexts('seats');
/** @typedef {{code: string, token: string, seat: number}} Ticket */

const EVERYONE = 'everyone';

/**
 * Those whom the main button seats.
 * @param {Circle} circle
 */
const players = (circle) => (playsTogether(circle.code) ? circle.people : [circle.me]);

/** @param {Circle} circle */
export function tonight(circle) {
  const { next, tables } = circle.page.now;
  const table = 'table' in next ? next.table : undefined;
  const isAnother = next.action === 'open' && tables.some(({ status }) => status === 'playing');
  const names = players(circle).map(({ member }) => circle.nameOf(member));
  const label = [
    t(isAnother ? 'circle.next.another' : `circle.next.${next.action}`),
    ' ',
    h('small', null, names.length > 1 ? nameList(names) : withNames('circle.as', { name: names[0] })),
  ];
  return [
    circle.people.length > 1 && whoPlays(circle),
    button('sit', h('span', null, label), () => sitTonight(circle), 'primary large main'),
    callLink(circle.page.settings, 'button'),
    tables.length > 0 && list(tables.map((each) => tableLine(circle, each, each.code === table))),
  ];
}

/**
 * What the main button does. It names no table: the one on offer may have filled up or begun since it was drawn.
 * @param {Circle} circle
 */
const sitTonight = (circle) => sitDown(circle, () => circle.api('/sit', { body: {} }));

/**
 * Seats someone who pressed "sit down" on the front page, unless this device must first be told who is playing.
 * @param {Circle} circle
 */
export async function sitIfAsked(circle) {
  if (!tabState().sit) return;
  updateTabState({ sit: undefined });
  if (players(circle).length === circle.people.length) await sitTonight(circle);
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
 * Seats this device's players, and goes to the table.
 * @param {Circle} circle
 * @param {() => Promise<Ticket>} seatFirst seats the member for whom the page acts
 * @param {Circle['people']} [people] all who sit down
 */
async function sitDown(circle, seatFirst, people = players(circle)) {
  /** @type {string[]} */
  const tokens = [];
  /** @type {(member: number, ticket: Ticket) => void} */
  const keep = (member, { code, token, seat }) => {
    saveSeat({ code, token, seat, name: circle.nameOf(member) });
    tokens.push(token);
  };
  const first = await seatFirst().catch(showError);
  if (!first) return circle.refresh();
  keep(circle.me.member, first);
  // A provisional device's new token may be able to do less than the one that it had.
  if (circle.may('own_affairs')) await forgetSpareTokens(first);
  for (const { member, token } of people.filter((held) => held !== circle.me)) {
    await circle.api('/sit', { token, body: { table: first.code } }).then(
      (ticket) => keep(member, ticket),
      () => toast(t('circle.not_seated', { name: circle.nameOf(member) })),
    );
  }
  if (circle.signal.aborted) return;
  playTogether(first.code, tokens);
  navigate(`/t/${first.code}`, { token: first.token, sharing: tokens });
}

/**
 * Forgets this player's other tokens at the table. Signing out of the circle would not reach one that the table gave out.
 * @param {Ticket} ticket from the circle
 */
async function forgetSpareTokens({ code, token }) {
  const others = savedSeats(code).filter((saved) => saved.token !== token);
  if (others.length === 0) return;
  const found = [{ code, token, name: '' }, ...others].map((held) => lookUpSeat(held).catch(() => undefined));
  const [own, ...owners] = (await Promise.all(found)).map((answer) => answer?.you?.member);
  others.filter((_, i) => own !== undefined && owners[i] === own).forEach((spare) => forgetSeat(spare.token));
}

/**
 * @param {Circle} circle
 * @param {Circle['people']} [people] all who sit down, if not those whom the main button seats
 */
export function openAnotherTable(circle, people) {
  const open = () => post(`circles/${circle.code}/tables`, {}, undefined, circle.me.token).catch(rethrowForCircle);
  return sitDown(circle, open, people);
}

/**
 * @param {Circle} circle
 * @param {CircleTable} table
 * @param {boolean} isNext the main button leads there
 */
function tableLine(circle, { code, status, free, players: seated, progress }, isNext) {
  const teams = [...new Set(seated.map(({ team }) => team))].sort();
  const namesOf = (/** @type {number} */ team) => [
    ...new Set(seated.filter((player) => player.team === team).map(({ name }) => name)),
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
  const sit = () => sitDown(circle, () => circle.api('/sit', { body: { table: code } }));
  const watch = () => navigate(`/t/${code}?watch`);
  function askForSeat() {
    // The table's landing page offers this name, and under it the seat counts for the member.
    save('name', circle.nameOf(circle.me.member));
    navigate(`/t/${code}?join`);
  }
  return [
    h('h3', null, t(`circle.table.${status}`), free > 0 && h('small', null, t('home.free', { count: free }))),
    status === 'lobby' ? h('p', null, nameList(teams.flatMap(namesOf))) : teams.map(teamLine),
    !isNext &&
      row(
        (isYours || hasRoom) &&
          button(`${isYours ? 'return' : 'sit'}-${code}`, t(isYours ? 'circle.table.return' : 'seat.sit'), sit),
        !isYours && status === 'playing' && hasBot && button(`ask-${code}`, t('landing.ask'), askForSeat),
        !isYours && button(`watch-${code}`, t('home.watch'), watch),
      ),
  ];
}
