/** From a circle to a seat: the one that the main button gives, a chosen one, or one that the circle has moved you to. */

import { showError } from '../../../lib/errors.js';
import { t } from '../../../lib/i18n.js';
import { navigate, tabState, updateTabState } from '../../../lib/navigation.js';
import { toast } from '../../../lib/toast.js';
import { post } from '../../../net/api.js';
import { markFollowed, newRoundTable } from '../../../net/circle/following.js';
import { rethrowForCircle } from '../../../net/circle/memberships.js';
import { playsTogether } from '../../../net/circle/together.js';
import { forgetSeat, lookUpSeat, savedSeats, saveSeat } from '../../../net/seats.js';
import { playTogether } from '../../../net/sharing.js';

/** @import { CircleNow } from '../../../protocol.js' */
/** @import { Circle } from '../../../net/circle/circle.js' */

/** @typedef {{code: string, token: string, seat: number}} Ticket */

/**
 * Those whom the main button seats.
 * @param {Circle} circle
 */
export const players = (circle) => (playsTogether(circle.code) ? circle.people : [circle.me]);

/**
 * What the main button does. It names no table: the one on offer may have filled up or begun since it was drawn. A
 * latecomer gets a seat too, which keeps their place, but is taken to watch the others.
 * @param {Circle} circle
 */
export async function sitTonight(circle) {
  const seated = await takeSeats(circle, () => circle.api('/sit', { body: {} }), players(circle));
  if (!seated) return;
  /** @type {CircleNow | undefined} */
  const now = circle.page.now.watch ? await circle.api('/now').catch(() => undefined) : undefined;
  if (!now?.watch || !now.latecomers?.includes(circle.me.member)) return goTo(circle, seated);
  if (!circle.signal.aborted) navigate(`/t/${now.watch}?watch`, { circle: circle.code, lobby: seated.code });
}

/**
 * @param {Circle} circle
 * @param {string} table
 * @param {Circle['people']} [people] all who sit down, if not those whom the main button seats
 */
export const sitAt = async (circle, table, people = players(circle)) =>
  goTo(circle, await takeSeats(circle, (token) => circle.api('/sit', { token, body: { table } }), people));

/**
 * @param {Circle} circle
 * @param {Circle['people']} [people] all who sit down, if not those whom the main button seats
 */
export async function openAnotherTable(circle, people = players(circle)) {
  const open = (/** @type {string} */ token) =>
    post(`circles/${circle.code}/tables`, {}, undefined, token).catch(rethrowForCircle);
  goTo(circle, await takeSeats(circle, open, people));
}

/**
 * Goes to a table with everyone at this device who has a seat there.
 * @param {Circle} circle
 * @param {string} table
 */
export function rejoin(circle, table) {
  const sits = (/** @type {import('../../../net/circle/circle.js').Outlook} */ { member, now }) =>
    now.night?.table?.code === table ||
    now.tables.some(({ code, players }) => code === table && players.some((player) => player.member === member));
  const members = circle.outlooks.filter(sits).map(({ member }) => member);
  const people = circle.people.filter(({ member }) => members.includes(member));
  return people.length > 0 && sitAt(circle, table, people);
}

/**
 * Does what the way here asked for: sitting down from the front page, a notification about a table, or following a
 * move. From then on it goes to each new table of a club night.
 * @param {Circle} circle
 */
export async function sitIfAsked(circle) {
  const { sit, follow } = tabState();
  const table = follow ?? new URLSearchParams(location.search).get('table');
  updateTabState({ sit: undefined, follow: undefined }, `/c/${circle.code}`);
  // A shared device must first be told who is playing, and at a club night the way to a seat is to check in.
  const maySit = players(circle).length === circle.people.length && circle.page.now.night?.status !== 'open';
  if (table) await rejoin(circle, table);
  else if (sit && maySit) await sitTonight(circle);
  circle.watch(() => {
    const code = !circle.signal.aborted && newRoundTable(circle.outlooks);
    if (!code) return;
    markFollowed(circle.outlooks, code);
    rejoin(circle, code);
  });
}

/**
 * Seats this device's players at one table.
 * @param {Circle} circle
 * @param {(token: string) => Promise<Ticket>} seatFirst seats the first of them, whose token it is given
 * @param {Circle['people']} people
 */
async function takeSeats(circle, seatFirst, people) {
  const leader = people.includes(circle.me) ? circle.me : (people[0] ?? circle.me);
  /** @type {string[]} */
  const tokens = [];
  /** @type {(member: number, ticket: Ticket) => void} */
  const keep = (member, { code, token, seat }) => {
    saveSeat({ code, token, seat, name: circle.nameOf(member), circle: circle.code });
    tokens.push(token);
  };
  const first = await seatFirst(leader.token).catch(showError);
  if (!first) return void (await circle.refresh());
  keep(leader.member, first);
  // A provisional device's new token may be able to do less than the one that it had.
  if (leader === circle.me && circle.may('own_affairs')) await forgetSpareTokens(first);
  for (const { member, token } of people.filter((held) => held !== leader)) {
    await circle.api('/sit', { token, body: { table: first.code } }).then(
      (ticket) => keep(member, ticket),
      () => toast(t('circle.not_seated', { name: circle.nameOf(member) })),
    );
  }
  return { code: first.code, tokens };
}

/**
 * @param {Circle} circle
 * @param {{code: string, tokens: string[]} | undefined} seated
 */
function goTo(circle, seated) {
  if (!seated || circle.signal.aborted) return;
  const { code, tokens } = seated;
  markFollowed(circle.outlooks, code);
  playTogether(code, tokens);
  navigate(`/t/${code}`, { token: tokens[0], sharing: tokens });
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
