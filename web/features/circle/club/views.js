/** The parts of a club night that the circle's page, the wall and paper all show. */

import { h } from '../../../lib/dom.js';
import { percentText, t } from '../../../lib/i18n.js';
import { needStyles } from '../../../lib/styles.js';
import { list, nameText, note } from '../../../lib/widgets.js';
import { nameList } from '../parts/parts.js';
import { teamNames, timeLeft } from './words.js';

/** @import { NightPage, Round, RoundTable } from '../../../protocol.js' */
/** @import { NameOf } from './words.js' */

needStyles(import.meta.url, 'club.css');

/** The most names in one column of the standings. */
const COLUMN = 20;

/**
 * @param {RoundTable} table
 * @param {NameOf} nameOf
 */
function stateText({ code, wooden, is_over, winner, on_time, entered_by, live }, nameOf) {
  if (entered_by !== undefined) return t('club.table.entered', { name: nameOf(entered_by) });
  if (is_over)
    return t(winner === undefined ? 'club.table.void' : on_time ? 'club.table.on_time' : 'circle.table.finished');
  if (wooden) return t('club.table.wooden');
  return code && t(live?.paused ? 'club.table.paused' : `circle.table.${live?.status ?? 'lobby'}`);
}

/**
 * A table's teams, how far each has got, and who won.
 * @param {RoundTable} table
 * @param {NameOf} nameOf
 */
export function tableCard(table, nameOf) {
  const { number, winner, live } = table;
  /** @param {number} team */
  function teamLine(team) {
    const percent = live?.progress?.[team];
    const bar = percent === undefined ? undefined : h('progress', { max: 100, value: percent, 'aria-hidden': true });
    const figure = team === winner ? t('club.table.won') : percent !== undefined && percentText(percent);
    return h(
      'p',
      { class: team === winner ? 'team-line winners' : 'team-line' },
      nameList(teamNames(table, team, nameOf)),
      figure && h('span', null, figure),
      bar,
    );
  }
  const away = live?.players.flatMap(({ name, connected }) => (connected ? [] : name)) ?? [];
  return [
    h('h3', null, t('circle.table.number', { number }), h('small', null, stateText(table, nameOf))),
    teamLine(0),
    teamLine(1),
    away.length > 0 && note([t('club.table.away'), ' ', nameList(away)]),
  ];
}

/**
 * @param {Round} round
 * @param {NameOf} nameOf
 * @param {(table: RoundTable) => import('../../../lib/dom.js').Leaf} [controls]
 */
export const roundView = ({ tables, byes }, nameOf, controls) =>
  h(
    'div',
    { class: 'stack round' },
    list(
      tables.map((table) => [...tableCard(table, nameOf), controls?.(table)]),
      'lines round-tables',
    ),
    byes.length > 0 && h('p', null, h('b', null, t('club.byes'), ' '), nameList(byes.map(nameOf))),
  );

/**
 * "Round 2 · 12 minutes left."
 * @param {NightPage} night
 */
export function headline({ status, rounds, present, time }) {
  const round = rounds.at(-1);
  if (status !== 'open') return t(`club.status.${status}`);
  if (!round) return t('club.checked_in', { count: present.length });
  const { round: number, is_over, ends_at } = round;
  if (is_over) return `${t('club.round.over', { number })} · ${t('club.checked_in', { count: present.length })}`;
  return [t('club.round', { number }), ends_at && timeLeft(ends_at, time)].filter(Boolean).join(' · ');
}

/** @param {NightPage} night */
export function standingsView({ standings }) {
  const head = ['club.column.place', 'circle.column.name', 'circle.column.won', 'circle.column.played'];
  const line = (/** @type {NightPage['standings'][number]} */ { place, name, won, played }) =>
    h(
      'tr',
      null,
      h('td', null, played > 0 && place),
      h('th', { scope: 'row' }, nameText(name)),
      h('td', null, won),
      h('td', null, played),
    );
  return h(
    'table',
    { class: 'night-standings' },
    h(
      'thead',
      null,
      h(
        'tr',
        null,
        head.map((key) => h('th', { scope: 'col' }, t(key))),
      ),
    ),
    h('tbody', null, standings.map(line)),
  );
}

/**
 * The standings side by side, where there is more width than height.
 * @param {NightPage} night
 */
export function standingsColumns(night) {
  const { standings } = night;
  const columns = Math.ceil(standings.length / COLUMN);
  const height = Math.ceil(standings.length / columns);
  const column = (/** @type {number} */ i) =>
    standingsView({ ...night, standings: standings.slice(i * height, (i + 1) * height) });
  return h(
    'div',
    { class: 'standings-columns' },
    Array.from({ length: columns }, (_, i) => column(i)),
  );
}

/**
 * @param {NightPage} night
 * @param {NameOf} nameOf
 */
export function bracketView({ bracket, pairs }, nameOf) {
  /** @param {NightPage['bracket'][number][number]} match */
  const sides = ({ sides, winner }) =>
    sides.map((pair) => {
      const hasWon = pair !== null && pair === winner;
      const names = pair === null ? t('club.bracket.open') : nameList(pairs[pair].map(nameOf));
      return h(
        'p',
        { class: hasWon ? 'team-line winners' : 'team-line' },
        names,
        hasWon && h('span', null, t('club.table.won')),
      );
    });
  const title = (/** @type {number} */ matches) =>
    t(['club.bracket.final', 'club.bracket.semi'][matches - 1] ?? 'club.bracket.last', { count: 2 * matches });
  const stages = bracket.map((matches) =>
    h('div', null, h('h3', null, title(matches.length)), list(matches.filter(({ is_bye }) => !is_bye).map(sides))),
  );
  return stages.length > 0 && h('div', { class: 'bracket' }, stages);
}

/**
 * @param {NightPage} night
 * @param {NameOf} nameOf
 */
export const winnersView = ({ winners }, nameOf) =>
  winners.length > 0 &&
  h(
    'p',
    { class: 'night-winners', role: 'status' },
    h('small', null, t('club.winners', { count: winners.length })),
    ' ',
    nameList(winners.map(nameOf)),
  );
