/** How the game ended, the running score, and what comes next. It stands beside the board. */

import { createChart } from '../../game/record/chart.js';
import { creditedTable } from '../../game/record/credits.js';
import { highlightsOf } from '../../game/record/figures.js';
import { h, redraw } from '../../lib/dom.js';
import { needTexts, t } from '../../lib/i18n.js';
import { pegIcon, teamName, teamSeats } from '../../lib/players.js';
import { needStyles } from '../../lib/styles.js';
import { keepsScore } from '../../lib/table-kind.js';
import { button, fold, nameText } from '../../lib/widgets.js';
import { followRecord } from '../../net/room/follow-record.js';
import { may } from '../../net/room/roles.js';
import { keepGroupButton, partnersButton } from '../../ui/circle-buttons.js';
import { anotherGameButtons, whoHasAsked } from './another-game.js';
import { recordButtons } from './records.js';
import { confetti, resultHead } from './winners.js';

/** @import { GameRecord, TableView } from '../../protocol.js' */
/** @import { Room } from '../../net/room/room.js' */

needStyles(import.meta.url, 'result.css');
needTexts('result');

/**
 * @typedef {object} Beside what the result stands beside
 * @property {() => boolean} hasEnded whether the game is over, and its last move has been seen
 * @property {HTMLElement} [spectatorPanel]
 * @property {(box: HTMLElement, until: AbortSignal) => unknown} showStory fills `box` with a television's review
 */

/**
 * The roles are spelt out, as Safari drops them from rows that are laid out by flexbox.
 * @param {number[]} score
 * @param {TableView} table names the teams as the winners are named, even if someone has left since
 * @param {number} [winner]
 */
function scoreboard(score, table, winner) {
  const line = (/** @type {number} */ wins, /** @type {number} */ team) => {
    const pegs = teamSeats(table, team).map((seat) => table.seats[seat] && pegIcon(table.seats[seat].colour));
    return h(
      'tr',
      { class: team === winner && 'winner', role: 'row' },
      h('th', { role: 'rowheader' }, h('span', null, pegs), nameText(teamName(table, team))),
      h('td', { role: 'cell' }, wins),
    );
  };
  return h(
    'table',
    { class: score.length > 3 ? 'score many' : 'score', role: 'table' },
    h('caption', null, t('result.score')),
    h('tbody', null, score.map(line)),
  );
}

/** @param {GameRecord} record */
const storyOf = (record) =>
  record.turns.length > 0 && [
    createChart(record).element,
    h(
      'ul',
      { class: 'sentences highlights' },
      highlightsOf(record).map((sentence) => h('li', null, sentence)),
    ),
  ];

/**
 * Shows the result of the game that has just ended, until `signal` aborts.
 * @param {HTMLElement} root
 * @param {Room} room
 * @param {AbortSignal} signal
 * @param {Beside} beside
 */
function mountResult(root, room, signal, { spectatorPanel, showStory }) {
  const { games } = room.view.table;
  const winner = room.view.game?.winner;
  const body = h('div', { class: 'result-body', tabindex: 0, role: 'group', 'aria-label': t('result.title') });
  const [asked, actions] = [h('p', { class: 'result-asked', role: 'status' }), h('div', { class: 'result-actions' })];
  const next = h('div', { class: 'result-next' }, asked, actions);
  const box = h('section', { class: 'result', 'aria-label': t('result.title') }, body, next);
  const parts = winner === undefined ? [box] : [confetti(room.view.table, winner), box];
  const story = room.television ? h('div') : undefined;
  let storyShown = new AbortController();
  signal.addEventListener('abort', () => storyShown.abort());
  /** @type {GameRecord | undefined} */
  let record;

  /** A television can't open the review, so it is shown the public part. */
  function tellStory() {
    storyShown.abort();
    const until = (storyShown = new AbortController()).signal;
    if (story) showStory(story, until);
  }

  function draw() {
    const { table } = room.view;
    const [review, replay, ...others] = room.television ? [] : recordButtons(room, games);
    const more = [
      may(room.view, 'rematch') && button('lobby', t('result.lobby'), () => room.attempt({ type: 'to_lobby' })),
      partnersButton(room),
      keepGroupButton(room),
      ...others,
    ];
    const hadFocus = box.querySelector('h2') === document.activeElement;
    redraw(
      body,
      h('div', { class: 'result-head' }, resultHead(room, record)),
      keepsScore(table) && scoreboard(table.score, record ? creditedTable(record) : table, winner),
      review && h('div', { class: 'result-look' }, review, replay),
      review && fold('result-more', t('result.more'), h('div', { class: 'items' }, more)),
      h('div', { class: 'stack' }, story ?? (record && storyOf(record))),
    );
    const usual = [anotherGameButtons(room)].flat().flatMap((each) => (each instanceof HTMLElement ? each : []));
    redraw(actions, room.afterGame?.(usual) ?? usual);
    if (asked.textContent !== whoHasAsked(room)) asked.textContent = whoHasAsked(room);
    if (spectatorPanel && !box.contains(spectatorPanel)) next.before(spectatorPanel);
    if (hadFocus) box.querySelector('h2')?.focus();
  }

  root.append(...parts);
  root.classList.add('with-result');
  signal.addEventListener('abort', () => {
    for (const part of parts) part.remove();
    root.classList.remove('with-result');
  });
  room.watch(draw, signal);
  if (!document.activeElement?.closest('.chat')) box.querySelector('h2')?.focus();
  tellStory();
  followRecord(room, games, signal, (latest, isRenamed) => {
    record = latest;
    if (isRenamed) tellStory();
    draw();
  });
}

/**
 * Shows the result whenever a game is over and its last move has been seen.
 * @param {HTMLElement} root holds the table
 * @param {Room} room
 * @param {AbortSignal} signal
 * @param {Beside} beside
 */
export function showResult(root, room, signal, beside) {
  if (signal.aborted) return;
  const { hasEnded } = beside;
  /** @type {AbortController | undefined} */
  let shown;
  signal.addEventListener('abort', () => shown?.abort());
  room.watch(() => {
    if (hasEnded() === Boolean(shown)) return;
    shown?.abort();
    shown = hasEnded() ? new AbortController() : undefined;
    if (shown) mountResult(root, room, shown.signal, beside);
  }, signal);
}
