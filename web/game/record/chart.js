/** A percentage for each team, turn by turn. */
import { h, svg } from '../../lib/dom.js';
import { needTexts, percentText, t } from '../../lib/i18n.js';
import { pegIcon, teamName, teamSeats } from '../../lib/players.js';
import { needStyles } from '../../lib/styles.js';
import { polyline } from '../board/geometry.js';
import { creditedTable } from './credits.js';

/** @import { GameRecord, TableView } from '../../protocol.js' */

needStyles(import.meta.url, 'chart.css');
needTexts('result');

const [LEFT, TOP, WIDTH, HEIGHT] = [38, 8, 316, 110];
/** Lines differ in more than colour. */
const DASHES = ['', '7 4', '1 4', '9 4 1 4'];

/** The race: each team's way home. @param {GameRecord} record @param {(turn: number) => void} [onSeek] */
export function createChart(record, onSeek) {
  const points = record.turns.map(({ progress }) => progress);
  // A short game begins part of the way home.
  const least = 20 * Math.floor(Math.min(80, ...points.flat()) / 20);
  return percentChart({ title: t('replay.race'), points, firstTurn: 1, least }, creditedTable(record), onSeek);
}

/**
 * @param {{title: string, points: number[][], firstTurn: number, least: number}} series a point for each turn
 * @param {TableView} table
 * @param {(turn: number) => void} [onSeek]
 */
export function percentChart({ title, points, firstTurn, least }, table, onSeek) {
  const lastTurn = firstTurn + points.length - 1;
  const x = (/** @type {number} */ turn) => LEFT + (turn / Math.max(1, lastTurn)) * WIDTH;
  const y = (/** @type {number} */ percent) => TOP + ((100 - percent) / (100 - least)) * HEIGHT;
  const teams = [...Array(table.teams).keys()];
  /** @param {number} team @param {string} d */
  const line = (team, d) =>
    svg(
      'g',
      { class: 'chart-line', 'data-colour': table.seats[teamSeats(table, team)[0]].colour },
      svg('path', { d }),
      svg('path', { d, 'stroke-dasharray': DASHES[team % DASHES.length] }),
    );
  const cursor = svg('path', { class: 'chart-cursor' });

  /** @param {PointerEvent} event */
  function seek({ buttons, clientX }) {
    const { left, width } = plot.getBoundingClientRect();
    if (buttons === 1) onSeek?.(Math.round(((((clientX - left) / width) * 360 - LEFT) / WIDTH) * lastTurn));
  }

  const plot = svg(
    'svg',
    { viewBox: '0 0 360 131', role: 'img', 'aria-label': title, onpointerdown: seek, onpointermove: seek },
    [least, (least + 100) / 2, 100].map((percent) => [
      svg('path', { class: 'chart-grid', d: `M${LEFT} ${y(percent)}h${WIDTH}` }),
      svg('text', { x: LEFT - 4, y: y(percent) + 4 }, percentText(percent)),
    ]),
    points.length > 0 &&
      teams.map((team) => line(team, polyline(points.map((point, i) => ({ x: x(firstTurn + i), y: y(point[team]) }))))),
    cursor,
  );
  const figures = teams.map((team) => h('span', null, percentText(points.at(-1)?.[team] ?? 0)));
  const legend = teams.map((team) =>
    h(
      'li',
      null,
      svg('svg', { class: 'chart-key', viewBox: '0 0 34 8', 'aria-hidden': true }, line(team, 'M3 4h28')),
      h('span', { class: 'chart-name' }, teamName(table, team)),
      teamSeats(table, team).map((seat) => pegIcon(table.seats[seat].colour)),
      figures[team],
    ),
  );
  const heading = h('h2', null, title);
  return {
    element: h('section', { class: 'chart' }, heading, plot, h('ul', null, legend)),
    /** Marks a turn, and gives the figures after it. @param {number} turn */
    point(turn) {
      cursor.setAttribute('d', `M${x(turn)} ${TOP}v${HEIGHT}`);
      heading.textContent = turn > 0 ? t('chart.after', { title, turn }) : title;
      const point = points[turn - firstTurn];
      figures.forEach((figure, team) => (figure.textContent = point ? percentText(point[team]) : ''));
    },
  };
}
