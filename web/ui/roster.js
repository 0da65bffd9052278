/** Who sits where: as a small board, and as a list by team. */

import { h, svg } from '../lib/dom.js';
import { needTexts, t } from '../lib/i18n.js';
import { COLOUR_SHAPES, pegIcon, playerName, playsAlone, teamName } from '../lib/players.js';
import { amongStrangers } from '../lib/table-kind.js';
import { nameText, withNames } from '../lib/widgets.js';

/** @import { Child } from '../lib/dom.js' */
/** @import { Colour, TableView } from '../protocol.js' */

needTexts('seats');

/**
 * A picture of the board, with a peg on each side that is taken.
 * @param {number} size
 * @param {Record<number, {colour: Colour}>} [seats]
 */
export function boardPicture(size, seats) {
  const edge = size === 6 ? 42 : 46;
  const across = (/** @type {number} */ depth) => depth * Math.tan(Math.PI / size);
  const [inner, track, radius] = [edge - 26, edge - 4.5, size === 4 ? 7.5 : 6.5];
  const side = (/** @type {number} */ seat) => {
    const angle = (360 * seat) / size;
    const colour = seats?.[seat]?.colour;
    return svg(
      'g',
      { transform: `rotate(${angle})`, 'data-colour': colour },
      svg('path', {
        class: 'plank',
        d: `M${across(edge)} ${edge}H${-across(edge)}L${-across(inner)} ${inner}H${across(inner)}Z`,
      }),
      svg('path', { class: 'holes', pathLength: 72 / size, d: `M${across(track)} ${track}H${-across(track)}` }),
      seats &&
        svg(
          'g',
          { class: colour ? 'taken' : 'free', transform: `translate(0 ${edge - 16})rotate(${-angle})` },
          svg('circle', { r: radius }),
          colour ? svg('path', { d: COLOUR_SHAPES[colour], transform: 'scale(4)' }) : svg('text', { y: 2.8 }, seat + 1),
        ),
    );
  };
  return svg(
    'svg',
    { class: 'board-picture', viewBox: '-50 -50 100 100', 'aria-hidden': true },
    svg('circle', { class: 'middle', r: 32 }),
    [...Array(size).keys()].map(side),
  );
}

/**
 * @param {TableView} table
 * @param {number} seat
 * @param {number[]} yours
 */
function describe(table, seat, yours) {
  const player = table.seats[seat];
  if (!player) return t('seat.number', { number: seat + 1 });
  return [
    yours.includes(seat) && t('seat.you'),
    seat === (table.away_host ?? table.host) && t('seat.host'),
    seat === table.host && table.away_host !== undefined && t('seat.deputy'),
    player.level && t('seat.bot', { level: t(`level.${player.level}`) }),
    !player.connected && !table.presence_unknown && t('seat.offline'),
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
 */
export function roster(table, actions, you = []) {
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
        h('b', null, player ? nameText(playerName(table, seat)) : t('seat.free')),
        h('small', null, describe(table, seat, yours)),
      ),
      h('div', { class: 'row' }, actions(seat)),
    );
  };
  const team = (/** @type {string} */ title, /** @type {number[]} */ seats) =>
    h('div', null, h('h3', null, title), h('ul', null, seats.map(line)));
  return h(
    'div',
    { class: 'roster' },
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
 */
export const seatButton = (table, seat, key, label, onclick) =>
  h(
    'button',
    {
      type: 'button',
      class: 'button',
      'data-key': `${key}-${seat}`,
      'aria-label': `${label}: ${playerName(table, seat)}`,
      onclick,
    },
    label,
  );

/**
 * A table is named after its real host, also while a deputy acts.
 * @param {TableView} table
 */
export function tableTitle(table) {
  if (amongStrangers(table)) return t('home.strangers');
  const host = table.seats[table.away_host ?? table.host ?? -1];
  return host ? withNames('room.title', { name: host.name }) : t('app.name');
}
