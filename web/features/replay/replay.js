/** A finished game with every hand open, to step or scrub through. */
import { createBoard } from '../../game/board/board.js';
import { phoneScreen } from '../../game/board/layout.js';
import { movesOf } from '../../game/board/moves.js';
import { createPlayback } from '../../game/board/playback.js';
import { createStage } from '../../game/board/stage.js';
import { createFeedback } from '../../game/feedback.js';
import { cardName } from '../../game/cards/card-text.js';
import { cardPicture } from '../../game/cards/cards.js';
import { createChart } from '../../game/record/chart.js';
import { creditName, tableAt, winnersText } from '../../game/record/credits.js';
import { figuresOf } from '../../game/record/figures.js';
import { framesOf } from '../../game/record/frames.js';
import { eventText } from '../../game/words/words.js';
import { h, redraw } from '../../lib/dom.js';
import { endingText } from '../../lib/ending.js';
import { needTexts, t } from '../../lib/i18n.js';
import { pegIcon, playerName } from '../../lib/players.js';
import { needStyles } from '../../lib/styles.js';
import { icon, nameText, note } from '../../lib/widgets.js';

/** @import { Colour, GameRecord, TableView } from '../../protocol.js' */

needStyles(import.meta.url, 'replay.css');
needTexts('result');

const TURN_MS = 1400;
const ICONS = {
  first: 'M6 5v14M18 5l-8 7 8 7',
  previous: 'M15 5l-7 7 7 7',
  next: 'M9 5l7 7-7 7',
  last: 'M18 5v14M6 5l8 7-8 7',
};
const FIGURES = /** @type {const} */ (['jokers', 'given', 'taken', 'discards']);

/** @param {Colour[]} colours @param {string} name */
const who = (colours, name) => h('span', { class: 'replay-name' }, colours.map(pegIcon), nameText(name));

/** The roles are spelt out, as Safari drops them from rows that are laid out by flexbox. @param {GameRecord} record */
function figuresTable(record) {
  const rows = figuresOf(record).map((figures) =>
    h(
      'tr',
      { role: 'row' },
      h(
        'th',
        { role: 'rowheader' },
        who(
          figures.seats.map((seat) => record.seats[seat].colour),
          creditName(figures.player),
        ),
      ),
      FIGURES.map((name) => h('td', { role: 'cell' }, figures[name])),
    ),
  );
  const heads = ['player', ...FIGURES].map((name) => h('th', { role: 'columnheader' }, t(`replay.${name}`)));
  return h('table', { class: 'figures' }, h('thead', null, h('tr', { role: 'row' }, heads)), h('tbody', null, rows));
}

/** @param {TableView} table @param {string[]} hand @param {number} seat @param {boolean} isNext */
const openHand = (table, hand, seat, isNext) =>
  h(
    'li',
    { 'aria-current': isNext },
    who([table.seats[seat].colour], playerName(table, seat)),
    h('span', { class: 'open-hand', role: 'img', 'aria-label': hand.map(cardName).join(', ') }, hand.map(cardPicture)),
  );

/** @param {HTMLElement} root a box of definite size @param {GameRecord} record @param {number} nearSeat */
export function createReplay(root, record, nearSeat) {
  let table = tableAt(record, 0);
  const frames = framesOf(record);
  const end = frames.length - 1;
  let at = 0;
  let ticker = 0;

  const board = createBoard(table, { nearSeat, square: record.size === 8 && phoneScreen().matches });
  const stage = createStage(board);
  const feedback = createFeedback(board, () => table);
  const playback = createPlayback(board, feedback);
  const chart = createChart(record, seek);
  const caption = h('p', { class: 'replay-caption', role: 'status' });
  const hands = h('ul', { class: 'open-hands', 'aria-label': t('replay.hands') });
  const scrubber = h('input', { class: 'slider', type: 'range', min: 0, max: end, 'aria-label': t('replay.scrub') });
  scrubber.oninput = () => seek(scrubber.valueAsNumber);
  const player = h('button', { class: 'button primary replay-run', onclick: () => run(!ticker) });

  /** @param {number} index */
  function show(index) {
    const before = at;
    at = Math.max(0, Math.min(end, index));
    const { turn, hands: cards } = frames[at];
    // The names are those of the turn that the caption tells of.
    table = tableAt(record, Math.max(0, at - 1));
    const next = record.turns[at]?.seat;
    const count = t('replay.turn', { turn: at, turns: end });
    feedback.clear();
    playback.advance(frames[at], turn && at === before + 1 ? [turn] : []);
    board.showSeats(table, next);
    board.mark({ last: movesOf(turn) });
    chart.point(at);
    scrubber.value = String(at);
    scrubber.setAttribute('aria-valuetext', count);
    redraw(
      caption,
      h('b', null, count),
      ' ',
      eventText(table, turn ?? { type: 'dealt', game: record.game, dealer: record.dealer }),
      at === end && record.winner !== undefined && [' ', h('strong', null, winnersText(record))],
    );
    redraw(
      hands,
      cards.map((hand, seat) => openHand(table, hand, seat, seat === next)),
    );
  }

  /** @param {boolean} running */
  function run(running) {
    clearInterval(ticker);
    if (running && at === end) show(0);
    ticker = running ? window.setInterval(() => (at < end ? show(at + 1) : run(false)), TURN_MS) : 0;
    player.textContent = t(running ? 'replay.pause' : 'replay.play');
  }

  /** @param {number} index */
  function seek(index) {
    run(false);
    show(index);
  }

  /** @param {keyof typeof ICONS} name @param {() => number} target */
  const step = (name, target) =>
    h(
      'button',
      {
        class: 'button',
        'data-repeats': true,
        'aria-label': t(`replay.${name}`),
        onclick: () => seek(target()),
      },
      icon(ICONS[name]),
    );
  const buttons = [
    step('first', () => 0),
    step('previous', () => at - 1),
    player,
    step('next', () => at + 1),
    step('last', () => end),
  ];
  const element = h(
    'div',
    { class: 'replay-frame' },
    h(
      'div',
      { class: 'replay' },
      h('div', { class: 'replay-board' }, stage.element),
      // The caption's height changes with each turn. It comes last, so that the buttons stay under the finger.
      h('div', { class: 'replay-controls' }, h('div', { class: 'replay-buttons' }, buttons), scrubber, caption),
      h(
        'div',
        { class: 'replay-details', tabindex: 0, role: 'group', 'aria-label': t('replay.hands') },
        record.ended && note(endingText(record.ended)),
        hands,
        chart.element,
        figuresTable(record),
      ),
    ),
  );
  stage.element.append(feedback.element);
  root.append(element);
  seek(0);
  return {
    destroy() {
      run(false);
      playback.skip();
      feedback.clear();
      stage.destroy();
      element.remove();
    },
  };
}
