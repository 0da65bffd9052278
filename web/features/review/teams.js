/** What a review says of whole teams. */
import { tableOf } from '../../game/record/credits.js';
import { chanceCurve } from '../../game/record/curve.js';
import { h } from '../../lib/dom.js';
import { percentText, t } from '../../lib/i18n.js';
import { pegIcon, teamName, teamSeats } from '../../lib/players.js';
import { luckText } from './words.js';

/** @import { Review, TableView } from '../../protocol.js' */

/** @param {Review} review @param {TableView} table */
function luckAndSkill(review, table) {
  const line = (/** @type {number[]} */ seats, /** @type {number} */ team) => {
    const players = review.players.filter(({ seat }) => seats.includes(seat));
    const sum = (/** @type {'luck' | 'choices' | 'mistakes'} */ figure) =>
      players.reduce((total, player) => total + player[figure], 0);
    const pegs = teamSeats(table, team).map((seat) => pegIcon(table.seats[seat].colour));
    return h(
      'tr',
      null,
      h('th', { scope: 'row' }, teamName(table, team), ' ', h('span', null, pegs)),
      h('td', null, luckText(sum('luck'))),
      h('td', null, sum('choices') > 0 ? percentText(Math.round(100 - (100 * sum('mistakes')) / sum('choices'))) : '–'),
    );
  };
  const heads = [t('review.luck'), t('review.skill')].map((title) => h('th', { scope: 'col' }, title));
  return h(
    'table',
    { class: 'review-teams' },
    h('thead', null, h('tr', null, h('td'), heads)),
    h('tbody', null, table.team_seats.map(line)),
  );
}

/** @param {Review} review */
export function teamsOf(review) {
  const table = tableOf(review.seats, review.seat_teams);
  const curve = chanceCurve(review.chances, table);
  return {
    element: h('div', { class: 'review-game' }, curve.element, luckAndSkill(review, table)),
    point: curve.point,
  };
}
