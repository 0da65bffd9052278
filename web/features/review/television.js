/** The review as a television shows it: the chances, and each player's best move and luck. It has nobody's mistakes. */
import { plannedMoves } from '../../game/board/moves.js';
import { cardName } from '../../game/cards/card-text.js';
import { cardPicture } from '../../game/cards/cards.js';
import { creditName, tableOf } from '../../game/record/credits.js';
import { chanceCurve } from '../../game/record/curve.js';
import { movesText } from '../../game/words/words.js';
import { h, redraw } from '../../lib/dom.js';
import { needTexts, t } from '../../lib/i18n.js';
import { pegIcon } from '../../lib/players.js';
import { nameText } from '../../lib/widgets.js';
import { fetchReview } from './fetch.js';
import { playersOf } from './players.js';
import { luckText, reasonText, voiceAt } from './words.js';

/** @import { Moment } from '../../protocol.js' */
/** @import { ReviewedGame } from './fetch.js' */
/** @import { Player } from './players.js' */

needTexts('result');

/** More players than this take turns on the screen. */
const MOST_ROWS = 4;
const PAGE_MS = 8000;

/** @param {ReviewedGame} review @param {Player} player @param {Moment} moment */
function bestMove(review, player, moment) {
  const voice = voiceAt(review, player, moment, false);
  const [{ table, seat }, { played, pegs }] = [voice, moment];
  const card = 'card' in played ? played.card : '';
  const what =
    played.kind === 'play' ? movesText(table, seat, plannedMoves(played, { ...pegs.flat() })) : t('review.discarded');
  return h(
    'div',
    { class: 'best-move' },
    h('span', { role: 'img', 'aria-label': cardName(card) }, cardPicture(card)),
    h('p', null, h('b', null, what), reasonText(moment, voice, true)),
  );
}

/** @param {ReviewedGame} review @param {Player} player */
const playerRow = (review, player) =>
  h(
    'tr',
    null,
    h(
      'th',
      { scope: 'row' },
      player.seats.map((seat) => pegIcon(review.seats[seat].colour)),
      ' ',
      nameText(creditName(player)),
    ),
    h('td', null, player.best ? bestMove(review, player, player.best) : '–'),
    h('td', null, luckText(player.luck)),
  );

/**
 * Once the review is made, fills `box` and adds the curve to `root`, below the board.
 * @param {HTMLElement} box
 * @param {HTMLElement} root
 * @param {import('../../net/room/room.js').Room} room
 * @param {AbortSignal} signal
 */
export async function showReview(box, root, room, signal) {
  if (signal.aborted) return;
  const review = await fetchReview(room, room.view.table.games, box, signal);
  if (!review) return;
  const table = tableOf(review.seats, review.seat_teams);
  const players = playersOf(review);
  const pages = Math.max(1, Math.ceil(players.length / MOST_ROWS));
  const perPage = Math.ceil(players.length / pages);
  const rows = h('tbody');
  let page = 0;

  const turnPage = () => {
    if (signal.aborted) return;
    const shown = players.slice(page * perPage, (page + 1) * perPage);
    redraw(rows, ...shown.map((player) => playerRow(review, player)));
    page = (page + 1) % pages;
    if (pages > 1) setTimeout(turnPage, PAGE_MS);
  };

  const heads = [t('replay.player'), t('review.best'), t('review.luck')].map((text) => h('th', { scope: 'col' }, text));
  turnPage();
  redraw(box, h('table', { class: 'best-moves' }, h('thead', null, h('tr', null, heads)), rows));
  const curve = root.appendChild(h('div', { class: 'television-curve' }, chanceCurve(review.chances, table).element));
  signal.addEventListener('abort', () => curve.remove());
}
