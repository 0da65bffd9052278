/** How the game ended, the running score, and what comes next. It stands beside the board. */

import { createChart } from '../../game/record/chart.js';
import { creditName, playersOf, tableAt } from '../../game/record/credits.js';
import { highlightsOf } from '../../game/record/figures.js';
import { h, redraw } from '../../lib/dom.js';
import { endingText } from '../../lib/ending.js';
import { listText, needTexts, t } from '../../lib/i18n.js';
import { pegIcon, playerName, teamName, teamOf, teamSeats } from '../../lib/players.js';
import { needStyles } from '../../lib/styles.js';
import { amongStrangers, keepsScore, seatsAreGiven } from '../../lib/table-kind.js';
import { button, nameText, note } from '../../lib/widgets.js';
import { followRecord } from '../../net/room/follow-record.js';
import { playAgain } from '../../net/room/next-game.js';
import { firstSeat, isHost, may, peopleCount } from '../../net/room/roles.js';
import { keepGroupButton, partnersButton } from '../../ui/circle-buttons.js';
import { recordButtons } from './records.js';

/** @import { Ending, GameRecord, TableView, View } from '../../protocol.js' */
/** @import { Room } from '../../net/room/room.js' */

needStyles(import.meta.url, 'result.css');
needTexts('result');

/**
 * @typedef {object} Beside what the result stands beside
 * @property {() => boolean} hasEnded whether the game is over, and its last move has been seen
 * @property {HTMLElement} [spectatorPanel]
 * @property {(box: HTMLElement, until: AbortSignal) => unknown} showStory fills `box` with a television's review
 */

const CONFETTI = 36;

/**
 * The names of those who played for a team. Until the record is here, they are those who sit there.
 * @param {TableView} table
 * @param {GameRecord | undefined} record
 * @param {number} team
 */
function namesOf(table, record, team) {
  const seated = teamSeats(table, team).flatMap((seat) =>
    table.seats[seat] ? { ...table.seats[seat], seat, stand_in: false } : [],
  );
  const players = record ? playersOf(record).filter(({ seat }) => record.seat_teams[seat] === team) : seated;
  return [...new Set(players.map(creditName))];
}

/** @param {TableView} table @param {Ending} [ended] a game that an earlier release ended has none */
const endedHeading = (table, ended) => [
  h('h2', { tabindex: -1 }, ended ? endingText(ended) : t('status.ended')),
  ended?.without.length === 0 && peopleCount(table) > 1 && h('p', null, t('result.agreed')),
];

/** @param {View} view @param {GameRecord | undefined} record */
function heading({ table, game, you }, record) {
  const winner = game?.winner;
  if (winner === undefined) return endedHeading(table, game?.ended);
  const names = namesOf(table, record, winner);
  const alone = table.teams === table.size;
  const mine = you && teamOf(table, you.seat) === winner;
  const pegs = teamSeats(table, winner).flatMap((seat) => (table.seats[seat] ? pegIcon(table.seats[seat].colour) : []));
  return [
    h('p', { class: 'result-pegs' }, pegs),
    h('h2', { tabindex: -1 }, t('result.winners', { names: listText(names), count: names.length })),
    mine
      ? h('p', null, t(alone || you.seats.length === pegs.length ? 'result.you_won' : 'result.your_team_won'))
      : !alone && h('p', null, t('result.won', { team: teamName(table, winner) })),
  ];
}

/** The score belongs to those who sit here now. @param {TableView} table @param {number} [winner] */
function scoreboard(table, winner) {
  const player = (/** @type {number} */ seat) =>
    h('span', null, table.seats[seat] && pegIcon(table.seats[seat].colour), ' ', nameText(playerName(table, seat)));
  const line = (/** @type {number} */ wins, /** @type {number} */ team) =>
    h(
      'tr',
      { class: team === winner && 'winner' },
      h('th', { scope: 'row' }, teamSeats(table, team).map(player)),
      h('td', null, wins),
    );
  return h('table', { class: 'score' }, h('caption', null, t('result.score')), h('tbody', null, table.score.map(line)));
}

/** @param {Room} room */
function mainAction(room) {
  const { table, you } = room.view;
  if (you && amongStrangers(table)) {
    const again = () => room.open.strangersTable(room.view.table.seats[firstSeat(room)].name);
    return button('rematch', t('result.rematch'), again, 'primary large');
  }
  if (may(room.view, 'rematch')) return button('rematch', t('result.rematch'), () => playAgain(room), 'primary large');
  if (!you || table.host === undefined || isHost(room.view) || seatsAreGiven(table)) return false;
  return note(t('result.waiting', { name: table.seats[table.host].name }));
}

/** @param {GameRecord} record */
const storyOf = (record) =>
  record.turns.length > 0 && [
    createChart(record, tableAt(record, record.turns.length)).element,
    h(
      'ul',
      { class: 'sentences highlights' },
      highlightsOf(record).map((sentence) => h('li', null, sentence)),
    ),
  ];

/** Falls over the board once, in the winners' colours. @param {TableView} table @param {number} winner */
function confetti(table, winner) {
  const seats = teamSeats(table, winner);
  const pieces = Array.from({ length: CONFETTI }, (_, i) => {
    const piece = h('i', { 'data-colour': table.seats[seats[i % seats.length]]?.colour });
    piece.style.left = `${(i * 37) % 97}%`;
    piece.style.animationDelay = `${((i * 7) % 12) / 8}s`;
    return piece;
  });
  return h('div', { class: 'confetti' }, pieces);
}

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
  const next = h('div', { class: 'result-next' });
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
      keepGroupButton(room),
      partnersButton(room),
      ...others,
      may(room.view, 'rematch') && button('lobby', t('result.lobby'), () => room.attempt({ type: 'to_lobby' })),
    ];
    const hadFocus = box.querySelector('h2') === document.activeElement;
    redraw(
      body,
      h('div', { class: 'result-head' }, heading(room.view, record)),
      h('div', { class: 'stack' }, story ?? (record && storyOf(record))),
      keepsScore(table) && scoreboard(table, winner),
      h('div', { class: 'result-more' }, more),
    );
    redraw(next, mainAction(room), review, replay);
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
