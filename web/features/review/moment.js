/** One turn on two boards: the move that was played, beside the one that it is compared with. */
import { createBoard } from '../../game/board/board.js';
import { plannedMoves } from '../../game/board/moves.js';
import { createStage } from '../../game/board/stage.js';
import { cardName } from '../../game/cards/card-text.js';
import { cardPicture } from '../../game/cards/cards.js';
import { reasonText } from '../../game/words/reasons.js';
import { movesText, placeText } from '../../game/words/words.js';
import { h } from '../../lib/dom.js';
import { needTexts, t } from '../../lib/i18n.js';
import { turnsText } from './teams.js';

/** @import { LegalAction, Moment, TableView } from '../../protocol.js' */

needTexts('game');

/**
 * @param {TableView} table
 * @param {number} seat whose turn it was
 * @param {Moment} moment
 * @param {{title: string, action: LegalAction, isBetter: boolean}} move
 */
function boardWith(table, seat, moment, { title, action, isBetter }) {
  const pegs = { ...moment.pegs.flat() };
  const card = 'card' in action ? action.card : '';
  const moves = action.kind === 'play' ? plannedMoves(action, pegs) : [];
  const board = createBoard(table, { nearSeat: seat, square: false });
  const stage = createStage(board);
  board.pegs.set(pegs);
  board.showSeats(table, seat);
  board.showDiscard(card);
  board.mark({ preview: moves, overshoots: action.kind === 'play' ? action.overshoots : [] });
  const what = moves.length > 0 ? movesText(table, seat, moves) : t('review.discarded');
  // The picture says which peg it is; a screen reader needs it in words.
  const routes = moves.map(({ from, to }) => `${placeText(table, from)} → ${placeText(table, to)}`);
  stage.pane.setAttribute('aria-label', [t('table.board'), ...routes].join('. '));
  const caption = h('figcaption', null, h('b', null, title), ' ', `${cardName(card)}: ${what}`);
  return { element: h('figure', { class: isBetter && 'better' }, caption, stage.element), destroy: stage.destroy };
}

/**
 * @param {TableView} table
 * @param {number} seat whose turn it was
 * @param {Moment} moment
 * @param {boolean} isBest it is the player's best move, not a mistake
 * @param {Node | false} action goes beside the reason
 */
export function createMoment(table, seat, moment, isBest, action) {
  const { turn, gap, reason, hand, played, other } = moment;
  const boards = [
    { title: t('review.played'), action: played, isBetter: isBest },
    { title: t(isBest ? 'review.next_best' : 'review.better'), action: other, isBetter: !isBest },
  ].map((move) => boardWith(table, seat, moment, move));
  const why = isBest
    ? reasonText(reason, t('review.this_move'))
    : reasonText(reason, t('review.better_move'), t('review.your_move'));
  const element = h(
    'div',
    { class: 'moment' },
    h(
      'div',
      { class: 'moment-words' },
      h(
        'div',
        { role: 'status' },
        h('p', { class: 'moment-reason' }, why),
        h('p', null, t(isBest ? 'review.gained' : 'review.cost', { turn: turn + 1, turns: turnsText(gap) })),
      ),
      h(
        'span',
        { class: 'moment-hand', role: 'img', 'aria-label': hand.map(cardName).join(', ') },
        hand.map(cardPicture),
      ),
      action,
    ),
    boards.map((board) => board.element),
  );
  return { element, destroy: () => boards.forEach((board) => board.destroy()) };
}
