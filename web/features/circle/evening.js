/** What a circle's table is told of the evening round it: latecomers, better tables, and the game for three. */

import { listText, t } from '../../lib/i18n.js';
import { navigate, tabState } from '../../lib/navigation.js';
import { button, withNames } from '../../lib/widgets.js';
import { hasAsked } from '../../net/room/next-game.js';
import { mayArrange, peopleCount } from '../../net/room/roles.js';
import { banner, passiveBanner } from '../../ui/banner.js';
import { acceptButton, proposalText } from './regrouping.js';

/** @import { Outlook } from '../../net/circle/circle.js' */
/** @import { Room } from '../../net/room/room.js' */

/**
 * @typedef {object} Around the circle, as one of its tables follows it
 * @property {string} code
 * @property {Outlook[]} outlooks
 * @property {(member: number) => string} nameOf
 * @property {() => unknown} refresh
 * @property {(key: string, label?: string) => HTMLElement} dismiss makes a button that hides the banner with this key
 * @property {(key: string) => boolean} isDismissed
 */

/**
 * The circle's page seats this device's people at a table, and goes there.
 * @param {string} circle
 * @param {string} table
 */
export const followTo = (circle, table) => navigate(`/c/${circle}`, { follow: table }, 'replaceState');

/**
 * For a latecomer who watches: the table that is now ready for them, if any.
 * @param {Outlook[]} outlooks
 */
export function readyTable(outlooks) {
  const { lobby } = tabState();
  const ready = ({ member, now: { next, watch, latecomers } } = outlooks[0]) =>
    next.action === 'return' && (next.table !== lobby || (watch && !latecomers?.includes(member))) ? next.table : [];
  return lobby && outlooks.flatMap(ready)[0];
}

/**
 * @param {Room} room
 * @param {Around} around
 */
export function eveningBanners(room, around) {
  const { table, you } = room.view;
  const { regrouping, latecomers = [], watch } = around.outlooks[0]?.now ?? {};
  const { lobby } = tabState();
  const accept = (table.status === 'lobby' || lobby) && regroupButton(around);
  const sizes = String(regrouping?.sizes);
  if (regrouping && accept && !around.isDismissed(sizes)) {
    return [banner(proposalText(regrouping), accept, around.dismiss(sizes, t('circle.kept.later')))];
  }
  if (lobby) {
    const own = button('own-table', t('circle.late.own_table'), () => followTo(around.code, lobby), 'quiet');
    return [passiveBanner(t('circle.late.you'), own)];
  }
  if (!you) return [];
  if (table.status === 'lobby') {
    const isLate = watch && around.outlooks.some(({ member }) => latecomers.includes(member));
    const look = () => navigate(`/t/${watch}?watch`, { circle: around.code, lobby: room.code });
    const late = isLate && passiveBanner(t('circle.late.waiting'), button(`watch-${watch}`, t('home.watch'), look));
    return [late, threeTeams(room, around)].flatMap((each) => each || []);
  }
  const key = `late-${latecomers.join('-')}`;
  if (latecomers.length === 0 || around.isDismissed(key)) return [];
  const names = listText(latecomers.map(around.nameOf));
  return [passiveBanner(t('circle.late.others', { names, count: latecomers.length }), around.dismiss(key))];
}

/**
 * What the result offers in place of `usual` while latecomers wait.
 * @param {Room} room
 * @param {Around} around
 * @param {HTMLElement[]} usual
 */
export function nextGameButtons(room, around, usual) {
  const { regrouping, latecomers = [] } = around.outlooks[0]?.now ?? {};
  const names = listText(
    latecomers.filter((id) => !around.outlooks.some(({ member }) => member === id)).map(around.nameOf),
  );
  const label = regrouping?.tables.length === 1 && names ? withNames('circle.late.next', { names }) : undefined;
  const accept = regroupButton(around, { label, look: 'primary large' });
  if (!accept) return usual;
  // Whoever waits may be a stranger, or have gone home, so the others can still play on as they are.
  const [same] = usual;
  same?.setAttribute('class', 'button quiet');
  if (same && !hasAsked(room)) same.textContent = t('circle.late.without');
  return [accept, ...usual];
}

/**
 * @param {Around} around
 * @param {Parameters<typeof acceptButton>[5]} [options]
 */
function regroupButton({ code, outlooks, nameOf, refresh }, options) {
  const regrouping = outlooks[0]?.now.regrouping;
  const who = outlooks.find(
    ({ member, now }) => now.regrouping?.may_accept && regrouping?.tables.flat().includes(member),
  );
  return regrouping && who && acceptButton(code, who.token, regrouping, nameOf, refresh, options);
}

/**
 * Offers three people a team each, unless a fourth is about to sit down.
 * @param {Room} room
 * @param {Around} around
 */
function threeTeams(room, { outlooks, dismiss, isDismissed }) {
  const { table } = room.view;
  const { here = [], tables = [] } = outlooks[0]?.now ?? {};
  const isSeated = (/** @type {number} */ id) =>
    tables.some(({ players, is_earlier }) => !is_earlier && players.some(({ member }) => member === id));
  const host = room.people.find(({ view }) => mayArrange(view));
  if (!host || peopleCount(table) !== 3 || table.teams === 3 || !here.every(isSeated) || isDismissed('three'))
    return undefined;
  async function accept() {
    const { rules, seats } = room.view.table;
    /** @type {import('../../protocol.js').Command[]} */
    const commands = [
      ...Object.entries(seats).flatMap(([seat, { kind }]) =>
        kind === 'bot' ? { type: /** @type {const} */ ('remove'), seat: Number(seat) } : [],
      ),
      { type: 'configure', seats: 6 },
      { type: 'set_options', two_colours: true },
      { type: 'configure', rules: { ...rules, teams: 3 } },
    ];
    for (const command of commands) if (!(await host?.attempt(command))) return;
  }
  const offer = button('three-teams', t('circle.three.yes'), accept);
  return passiveBanner(t('circle.three'), offer, dismiss('three', t('circle.kept.later')));
}
