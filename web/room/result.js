/** How the game ended, the running score, and what comes next. */

import { h, loadStyle, redraw } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { whenLoaded } from '../lib/navigation.js';
import { pegIcon, playerName, teamName, teamSeats } from '../lib/players.js';
import { button, nameText, note, row } from '../lib/widgets.js';
import { recordButtons } from './records.js';

/** @import { TableView, View } from '../protocol.js' */
/** @import { Room } from './room.js' */

/** @param {View} view */
function headline({ table, game, you }) {
  if (game?.winner === undefined) return t('result.ended');
  if (!you || you.seat % table.teams !== game.winner) return t('result.won', { team: teamName(table, game.winner) });
  return t(table.teams === table.size ? 'result.you_won' : 'result.your_team_won');
}

/**
 * @param {TableView} table
 * @param {number} [winner]
 */
function scoreboard(table, winner) {
  const player = (/** @type {number} */ seat) =>
    h('span', null, pegIcon(table.seats[seat].colour), ' ', nameText(playerName(table, seat)));
  const line = (/** @type {number} */ wins, /** @type {number} */ team) =>
    h(
      'tr',
      { class: team === winner && 'winner' },
      h(
        'th',
        { scope: 'row' },
        table.teams < table.size && h('small', null, teamName(table, team)),
        teamSeats(table, team).map(player),
      ),
      h('td', null, wins),
    );
  return h('table', { class: 'score' }, h('caption', null, t('result.score')), h('tbody', null, table.score.map(line)));
}

/** @param {Room} room */
function nextGame(room) {
  const { table, you } = room.view;
  if (!you || table.host === undefined) return false;
  if (you.seat !== table.host) return note(t('result.waiting', { name: playerName(table, table.host) }));
  return row(
    button('rematch', t('result.rematch'), () => room.attempt({ type: 'rematch' }), 'primary large'),
    button('lobby', t('result.lobby'), () => room.attempt({ type: 'to_lobby' })),
  );
}

/**
 * Shows the result over the board whenever a game is over.
 * @param {HTMLElement} root
 * @param {Room} room
 * @param {AbortSignal} signal
 */
export async function showResult(root, room, signal) {
  await loadStyle(new URL('result.css', import.meta.url));
  if (signal.aborted) return;
  const box = root.appendChild(h('div', { class: 'result-box', hidden: true }));
  let folded = false;
  const fold = () => {
    folded = !folded;
    draw();
  };
  const showDeal = () => whenLoaded(import('./fair-deal.js'), (deal) => deal.openFairDeal(room));

  function draw() {
    const { table, game } = room.view;
    const appearing = box.hidden;
    box.hidden = game?.phase !== 'over';
    if (!game || box.hidden) {
      folded = false;
      return box.replaceChildren();
    }
    if (folded) return redraw(box, button('fold', t('result.show'), fold, 'primary'));
    const cheering =
      game.winner === undefined ? [] : teamSeats(table, game.winner).map((seat) => pegIcon(table.seats[seat].colour));
    redraw(
      box,
      h(
        'section',
        { class: 'result panel', 'aria-label': t('result.title') },
        h('div', { class: 'result-head' }, h('p', null, cheering), h('h2', { tabindex: -1 }, headline(room.view))),
        scoreboard(table, game.winner),
        nextGame(room),
        !room.television &&
          h(
            'div',
            { class: 'result-more' },
            recordButtons(room, table.games),
            button('deal', t('menu.fair_deal'), showDeal),
            button('fold', t('result.board'), fold),
          ),
      ),
    );
    if (appearing && !document.activeElement?.closest('.chat')) box.querySelector('h2')?.focus();
  }

  room.watch(draw, signal);
}
