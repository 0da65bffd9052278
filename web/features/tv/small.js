/** What `/tv` shows, as a small and silent board on the front page. */

import { createBoard } from '../../game/board/board.js';
import { prefersReducedMotion } from '../../game/board/layout.js';
import { isTurn, movesOf } from '../../game/board/moves.js';
import { createPlayback } from '../../game/board/playback.js';
import { h, redraw } from '../../lib/dom.js';
import { needTexts, t } from '../../lib/i18n.js';
import { pegIcon, playerName } from '../../lib/players.js';
import { poll } from '../../lib/poll.js';
import { needStyles } from '../../lib/styles.js';
import { button, nameText, row } from '../../lib/widgets.js';
import { boardPicture } from '../../ui/board-picture.js';
import { eventsBetween, isSameTable, nextFeature } from './feed.js';

/** @import { Feedback } from '../../game/feedback.js' */
/** @import { Playing } from '../../game/types.js' */
/** @import { Feature } from './feed.js' */

needStyles(import.meta.url, 'small.css');
needTexts('home', 'tv');

const REFRESH_MS = 3000;
/** Then it pauses itself, so that a front page left open costs little. */
const MOST_ANSWERS = 10;

const nothing = () => {};
/** @type {Feedback} */
const SILENCE = {
  element: h('div'),
  clear: nothing,
  card: nothing,
  step: nothing,
  hit: nothing,
  arrival: nothing,
  end: nothing,
  summary: nothing,
};

/** What a board is drawn from once, so that a change in it needs a new board. @param {Playing} view */
const boardKey = ({ table }) => [table.games, ...Object.values(table.seats).map(({ colour }) => colour)].join();

/** @param {Playing} first */
function smallBoard(first) {
  const board = createBoard(first.table, { nearSeat: 0, square: first.table.size === 8 });
  const playback = createPlayback(board, SILENCE);
  let last = first;
  return {
    element: board.element,
    /** @param {Playing} view */
    update(view) {
      const turns = eventsBetween(last, view).filter(isTurn);
      board.showSeats(view.table, view.game.phase === 'over' ? undefined : view.game.turn);
      if (turns.length > 0) board.mark({ last: movesOf(turns.at(-1)) });
      playback.advance(view.game, turns);
      last = view;
    },
  };
}

/** @param {Playing} view */
const teams = ({ table, game }) =>
  table.team_seats.map((seats, team) =>
    h(
      'li',
      null,
      seats.map((seat) => h('span', null, pegIcon(table.seats[seat].colour), ' ', nameText(playerName(table, seat)))),
      h('b', null, t('tv.progress', { percent: game.progress[team] })),
    ),
  );

/**
 * For someone who prefers less motion it starts paused.
 * @param {AbortSignal} signal
 */
export function smallTv(signal) {
  const picture = h('a', { class: 'tv-picture', href: '/tv', tabindex: -1, 'aria-hidden': true }, boardPicture(4));
  const caption = h('div', { class: 'tv-caption' });
  /** @type {Feature | undefined} */
  let shown;
  /** @type {ReturnType<typeof smallBoard>} */
  let board;
  let answersLeft = 0;
  const isStill = () => shown && answersLeft === 0;

  async function refresh() {
    const next = !isStill() && (await nextFeature(shown));
    if (!next || isStill() || signal.aborted) return;
    if (!shown || !isSameTable(shown, next) || boardKey(shown.view) !== boardKey(next.view)) {
      board = smallBoard(next.view);
      picture.replaceChildren(board.element);
    }
    shown = next;
    allow(Math.max(0, answersLeft - 1));
    board.update(next.view);
    redraw(caption, h('h3', null, t(next.exhibition ? 'tv.exhibition' : 'tv.live')), h('ul', null, teams(next.view)));
  }

  /** @param {number} count */
  function allow(count) {
    answersLeft = count;
    pause.textContent = t(count > 0 ? 'tv.pause' : 'tv.resume');
  }

  const pause = button('pause', '', () => allow(answersLeft > 0 ? 0 : MOST_ANSWERS), 'quiet');
  allow(prefersReducedMotion() ? 0 : MOST_ANSWERS);
  poll(refresh, REFRESH_MS, signal);
  const open = h('a', { class: 'button primary', href: '/tv' }, t('home.tv.open'));
  return h('div', { class: 'stack tv-panel' }, picture, caption, row(open, pause));
}
