/** One turn on two boards: a move, beside the one that it is compared with. */
import { createBoard } from '../../game/board/board.js';
import { plannedMoves } from '../../game/board/moves.js';
import { createStage } from '../../game/board/stage.js';
import { cardName } from '../../game/cards/card-text.js';
import { cardPicture } from '../../game/cards/cards.js';
import { pegsIn } from '../../game/words/reasons.js';
import { movesText, pegText, placeText } from '../../game/words/words.js';
import { h } from '../../lib/dom.js';
import { needTexts, t } from '../../lib/i18n.js';
import { needStyles } from '../../lib/styles.js';

/** @import { Fact, LegalAction, Moment } from '../../protocol.js' */
/** @import { Child } from '../../lib/dom.js' */
/** @import { Voice } from '../../game/words/reasons.js' */
/** @typedef {{title: string, action: LegalAction, isBetter: boolean}} ShownMove */

needStyles(import.meta.url, 'review.css');
needTexts('game', 'review');

/** @param {Voice} voice @param {Moment} moment @param {ShownMove} move @param {number[]} marked */
function boardWith({ table, seat }, moment, { title, action, isBetter }, marked) {
  const pegs = { ...moment.pegs.flat() };
  const card = 'card' in action ? action.card : '';
  const moves = action.kind === 'play' ? plannedMoves(action, pegs) : [];
  const board = createBoard(table, { nearSeat: seat, square: false });
  const stage = createStage(board);
  board.pegs.set(pegs);
  board.showSeats(table, seat);
  board.showDiscard(card);
  board.mark({ preview: moves, overshoots: action.kind === 'play' ? action.overshoots : [], marked });
  const what = moves.length > 0 ? movesText(table, seat, moves) : t('review.discarded');
  // The picture says which pegs these are; a screen reader needs it in words.
  const routes = moves.map(({ from, to }) => `${placeText(table, from)} → ${placeText(table, to)}`);
  const marks = marked.map((peg) => t('review.marked', { peg: pegText(table, peg, pegs[peg]) }));
  stage.pane.setAttribute('aria-label', [t('table.board'), ...routes, ...marks].join('. '));
  const caption = h('figcaption', null, h('b', null, title), ' ', `${cardName(card)}: ${what}`);
  return { element: h('figure', { class: isBetter && 'better' }, caption, stage.element), destroy: stage.destroy };
}

/**
 * @param {Voice} voice
 * @param {Moment} moment gives the position
 * @param {object} shown
 * @param {ShownMove[]} shown.moves
 * @param {Fact} [shown.why] its pegs are marked
 * @param {string} shown.reason
 * @param {string} shown.remark
 * @param {Child} shown.buttons
 */
export function createMoment(voice, moment, { moves, why, reason, remark, buttons }) {
  const boards = moves.map((move) => boardWith(voice, moment, move, pegsIn(why)));
  const { hand } = moment;
  const element = h(
    'div',
    { class: 'moment' },
    h(
      'div',
      { class: 'moment-words', role: 'status' },
      reason !== '' && h('p', { class: 'moment-reason' }, reason),
      remark !== '' && h('p', { class: 'remark' }, remark),
    ),
    boards.map((board) => board.element),
    h(
      'div',
      { class: 'moment-foot' },
      h(
        'span',
        { class: 'moment-hand', role: 'img', 'aria-label': hand.map(cardName).join(', ') },
        hand.map(cardPicture),
      ),
      buttons,
    ),
  );
  return { element, destroy: () => boards.forEach((board) => board.destroy()) };
}
