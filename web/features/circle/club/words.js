/** A club night in words. */

import { h } from '../../../lib/dom.js';
import { duration, listText, needTexts, t } from '../../../lib/i18n.js';
import { withNames } from '../../../lib/widgets.js';

/** @import { RoundTable } from '../../../protocol.js' */
/** @typedef {(member: number) => string} NameOf */

needTexts('club');

/**
 * The names of one of a table's teams, with its bots.
 * @param {RoundTable} table
 * @param {number} team
 * @param {NameOf} nameOf
 * @param {number} [except] a member to leave out
 */
export function teamNames({ seats, wooden }, team, nameOf, except) {
  const own = seats.filter((member, seat) => seat % 2 === team && member !== except);
  return own.flatMap((member) => (member !== null ? nameOf(member) : wooden ? [] : t('club.bot')));
}

/**
 * "Table 3, with Doris".
 * @param {RoundTable} table
 * @param {number} member
 * @param {NameOf} nameOf
 */
export function placeText(table, member, nameOf) {
  const names = listText(teamNames(table, table.seats.indexOf(member) % 2, nameOf, member));
  const params = { number: String(table.number), names };
  return names ? withNames('club.place', params) : h('span', null, t('circle.table.number', params));
}

/**
 * @param {number} endsAt
 * @param {number} now
 */
export const timeLeft = (endsAt, now) =>
  endsAt > now ? t('club.time_left', { time: duration(60 * Math.ceil((endsAt - now) / 60_000)) }) : t('club.time_up');
