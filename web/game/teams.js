/** Who plays with whom, and how far each team has got. */
import { h } from '../lib/dom.js';
import { needTexts, percentText, t } from '../lib/i18n.js';
import { pegIcon, playerName, teamName, teamOf, teamSeats } from '../lib/players.js';
import { nameText } from '../lib/widgets.js';
import { isOffline } from './board/plates.js';

/** @import { Playing } from './types.js' */

needTexts('game');

/** @param {Playing} view @param {number} seat */
function member({ table, game, you }, seat) {
  const notes = [
    you?.seats.includes(seat) && t('status.you'),
    isOffline(table, seat) && t('status.offline'),
    table.seats[seat].stand_in && t('status.stand_in'),
  ].filter(Boolean);
  return h(
    'li',
    { class: isOffline(table, seat) && 'offline', 'aria-current': seat === game.turn && game.phase !== 'over' },
    pegIcon(table.seats[seat].colour),
    h(
      'span',
      { class: 'member-name' },
      nameText(playerName(table, seat)),
      notes.length > 0 && h('small', null, ` ${notes.join(', ')}`),
    ),
  );
}

/** @param {Playing} view */
export function drawTeams(view) {
  const { table, game, you } = view;
  return game.progress.map((percent, team) => {
    const mine = you && teamOf(table, you.seat) === team;
    const name = teamName(table, team);
    return h(
      'div',
      { class: mine ? 'race-team mine' : 'race-team' },
      table.teams < table.size && h('b', null, mine ? t('status.your_team') : name),
      h(
        'ul',
        null,
        teamSeats(table, team).map((seat) => member(view, seat)),
      ),
      h(
        'div',
        { class: 'race-bar' },
        h('progress', { max: 100, value: percent, 'aria-label': t('status.progress', { team: name }) }),
        percentText(percent),
      ),
    );
  });
}
