/** Who sits where: as a list by team. */

import { h } from '../lib/dom.js';
import { needTexts, t } from '../lib/i18n.js';
import { markedName, pegIcon, playerName, playsAlone, teamName } from '../lib/players.js';
import { needStyles } from '../lib/styles.js';
import { nameText } from '../lib/widgets.js';

/** @import { Child } from '../lib/dom.js' */
/** @import { TableView } from '../protocol.js' */

needStyles(import.meta.url, 'roster.css');
needTexts('seats');

/**
 * @param {TableView} table
 * @param {number} seat
 * @param {number[]} yours
 */
export function describeSeat(table, seat, yours) {
  const player = table.seats[seat];
  if (!player) return t('seat.number', { number: seat + 1 });
  return [
    yours.includes(seat) && t('seat.you'),
    seat === (table.away_host ?? table.host) && t('seat.host'),
    seat === table.host && table.away_host !== undefined && t('seat.deputy'),
    player.level && t('seat.bot', { level: t(`level.${player.level}`) }),
    !player.connected && !table.presence_unknown && t('seat.offline'),
    table.call?.includes(seat) && t('seat.in_call'),
    player.stand_in && t('seat.stand_in'),
    t(`colour.${player.colour}`),
  ]
    .filter(Boolean)
    .join(' · ');
}

/**
 * @param {TableView} table
 * @param {(seat: number) => Child} actions what can be done with a seat
 * @param {number | number[]} [you] your seat, or seats
 * @param {'tiles' | 'lines'} [look] a tile has room for one button
 */
export function roster(table, actions, you = [], look = 'lines') {
  const yours = [you].flat();
  const line = (/** @type {number} */ seat) => {
    const player = table.seats[seat];
    return h(
      'li',
      { class: `roster-seat ${player ? '' : 'free'} ${yours.includes(seat) ? 'yours' : ''}`, 'data-seat': seat },
      player ? pegIcon(player.colour) : h('span', { class: 'roster-hole' }),
      h(
        'p',
        null,
        h('b', null, player ? nameText(markedName(player)) : t('seat.free')),
        h('small', null, describeSeat(table, seat, yours)),
      ),
      h('div', { class: 'row' }, actions(seat)),
    );
  };
  // Over tiles, a team's name would only repeat theirs.
  const titleLook = look === 'tiles' && !playsAlone(table) && 'visually-hidden';
  const team = (/** @type {string} */ title, /** @type {number[]} */ seats) =>
    h(
      'div',
      { 'data-against': t('seat.against') },
      h('h3', { class: titleLook }, title),
      h('ul', null, seats.map(line)),
    );
  return h(
    'div',
    { class: `roster ${look}` },
    playsAlone(table)
      ? team(t('rule.teams.alone'), table.team_seats.flat())
      : table.team_seats.map((seats, each) => team(teamName(table, each), seats)),
  );
}

/**
 * A button in a seat's line, which a screen reader hears with that seat's name.
 * @param {TableView} table
 * @param {number} seat
 * @param {string} key
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {string} [look]
 */
export const seatButton = (table, seat, key, label, onclick, look = '') =>
  h(
    'button',
    {
      type: 'button',
      class: `button ${look}`,
      'data-key': `${key}-${seat}`,
      'aria-label': `${label}: ${playerName(table, seat)}`,
      onclick,
    },
    label,
  );
