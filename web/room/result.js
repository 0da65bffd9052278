/** How the game ended, the running score, and what comes next. It stands beside the board. */

import { h, loadStyle, redraw } from '../lib/dom.js';
import { language, t } from '../lib/i18n.js';
import { whenLoaded } from '../lib/navigation.js';
import { pegIcon, playerName, teamName, teamOf, teamSeats } from '../lib/players.js';
import { button, nameText, note } from '../lib/widgets.js';
import { api } from '../net/api.js';
import { createChart } from '../replay/chart.js';
import { creditName, playersOf, tableAt } from '../replay/credits.js';
import { highlightsOf } from '../replay/figures.js';
import { keepGroupButton, partnersButton } from './circle.js';
import { playAgain } from './next-game.js';
import { recordButtons } from './records.js';
import { isHost } from './roles.js';

/** @import { GameRecord, TableView, View } from '../protocol.js' */
/** @import { Room } from './room.js' */

const STYLES = ['result.css', '../replay/chart.css'];
const CONFETTI = 36;
const FIRST_RETRY_MS = 1000;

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

/** @param {View} view @param {GameRecord | undefined} record */
function heading({ table, game, you }, record) {
  const winner = game?.winner;
  if (winner === undefined) return h('h2', { tabindex: -1 }, t('result.ended'));
  const names = namesOf(table, record, winner);
  const alone = table.teams === table.size;
  const mine = you && teamOf(table, you.seat) === winner;
  const pegs = teamSeats(table, winner).flatMap((seat) => (table.seats[seat] ? pegIcon(table.seats[seat].colour) : []));
  return [
    h('p', { class: 'result-pegs' }, pegs),
    h(
      'h2',
      { tabindex: -1 },
      t('result.winners', { names: new Intl.ListFormat(language()).format(names), count: names.length }),
    ),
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
  if (!you || table.host === undefined) return false;
  if (isHost(room.view)) return button('rematch', t('result.rematch'), () => playAgain(room), 'primary large');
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

/** A television can't open the review, so it is shown the teams' part. @param {Room} room @param {AbortSignal} signal */
function teamsReview(room, signal) {
  const box = h('div');
  whenLoaded(import('../review/teams.js'), ({ showTeams }) => showTeams(box, room, signal));
  return box;
}

/** Falls over the board once, in the winners' colours. @param {TableView} table @param {number} winner */
function confetti(table, winner) {
  const seats = teamSeats(table, winner);
  const pieces = Array.from({ length: CONFETTI }, (_, i) => {
    const piece = h('i', { 'data-colour': table.seats[seats[i % seats.length]]?.colour });
    piece.style.left = `${(i * 37) % 97}%`;
    piece.style.animationDelay = `${1 + ((i * 7) % 12) / 8}s`;
    return piece;
  });
  return h('div', { class: 'confetti' }, pieces);
}

/**
 * Shows the result whenever a game is over.
 * @param {HTMLElement} root holds the table
 * @param {Room} room
 * @param {AbortSignal} signal
 */
export async function showResult(root, room, signal) {
  await Promise.all(STYLES.map((name) => loadStyle(new URL(name, import.meta.url))));
  if (signal.aborted) return;
  /** @type {{game: number, box: HTMLElement, party?: HTMLElement, story?: HTMLElement, record?: GameRecord} | undefined} */
  let shown;

  /** The result is shown without the record until that comes. @param {NonNullable<typeof shown>} result */
  async function fetchRecord(result) {
    const isCurrent = () => result === shown && !signal.aborted;
    for (let pause = FIRST_RETRY_MS; isCurrent(); pause *= 2) {
      result.record = await api(`tables/${room.code}/games/${result.game}`, { token: room.token }).catch(
        () => undefined,
      );
      if (result.record) return isCurrent() && draw();
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
  }

  function draw() {
    const { table, game } = room.view;
    const over = game?.phase === 'over';
    root.classList.toggle('with-result', over);
    if (shown && (!over || shown.game !== table.games)) {
      shown.box.remove();
      shown.party?.remove();
      shown = undefined;
    }
    if (!over) return;
    const appearing = !shown;
    shown ??= {
      game: table.games,
      party: game.winner === undefined ? undefined : root.appendChild(confetti(table, game.winner)),
      box: root.appendChild(h('section', { class: 'result', 'aria-label': t('result.title') })),
    };
    if (appearing) void fetchRecord(shown);
    if (appearing && room.television) shown.story = teamsReview(room, signal);
    const { box, story, record } = shown;
    const [review, replay, ...others] = room.television ? [] : recordButtons(room, table.games);
    const more = [
      keepGroupButton(room),
      partnersButton(room),
      ...others,
      isHost(room.view) && button('lobby', t('result.lobby'), () => room.attempt({ type: 'to_lobby' })),
    ];
    const hadFocus = box.querySelector('h2') === document.activeElement;
    redraw(
      box,
      h(
        'div',
        { class: 'result-body', tabindex: 0, role: 'group', 'aria-label': t('result.title') },
        h('div', { class: 'result-head' }, heading(room.view, record)),
        h('div', { class: 'stack' }, story ?? (record && storyOf(record))),
        !table.practice && scoreboard(table, game.winner),
        h('div', { class: 'result-more' }, more),
      ),
      h('div', { class: 'result-next' }, mainAction(room), review, replay),
    );
    if (hadFocus || (appearing && !document.activeElement?.closest('.chat'))) box.querySelector('h2')?.focus();
  }

  room.watch(draw, signal);
}
