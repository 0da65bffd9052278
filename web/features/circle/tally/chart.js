/** The leaders' wins over time, as lines and in words. */

import { dayText } from '../../../lib/dates.js';
import { h, svg } from '../../../lib/dom.js';
import { t } from '../../../lib/i18n.js';
import { needStyles } from '../../../lib/styles.js';
import { list, nameText, note } from '../../../lib/widgets.js';

/** @import { Chart } from '../../../protocol.js' */

needStyles(import.meta.url, '../../../game/record/chart.css');

const [LEFT, TOP, WIDTH, HEIGHT] = [40, 12, 310, 170];
/** A colour and a pattern of dashes for each line. More lines than these can't be told apart. */
const LOOKS = Object.entries({ red: '', blue: '9 5', green: '1 5', orange: '12 5 1 5', purple: '4 5', black: '18 6' });
/** Partners' lines are equal for a while, so each is drawn a little apart. */
const SPREAD = 1.5;
const MOMENTS_IN_WORDS = 4;

/** @param {import('../../../net/circle/circle.js').Circle} circle */
export async function chart(circle) {
  /** @type {Chart} */
  const { points, lines } = await circle.api('/chart');
  const wins = (/** @type {Chart['lines'][number]} */ line) => line.won.at(-1) ?? 0;
  const ranked = lines.filter(({ played }) => played.at(-1)).sort((a, b) => wins(b) - wins(a));
  if (ranked.length === 0) return [note(t('circle.no_games'))];
  const isOwn = (/** @type {{member: number}} */ { member }) => member === circle.me.member;
  const room = LOOKS.length - Number(ranked.findIndex(isOwn) >= LOOKS.length);
  const shown = ranked.filter((line, i) => i < room || isOwn(line));

  const most = 2 * Math.ceil(Math.max(1, wins(ranked[0])) / 2);
  const x = (/** @type {number} */ i) => LEFT + (WIDTH * points[i].game) / points[points.length - 1].game;
  const y = (/** @type {number} */ won) => TOP + HEIGHT * (1 - won / most);
  /** @type {(i: number, d: string) => SVGElement} */
  const stroke = (i, d) =>
    svg(
      'g',
      { class: 'chart-line', 'data-colour': LOOKS[i][0] },
      svg('path', { d }),
      svg('path', { d, 'stroke-dasharray': LOOKS[i][1] }),
    );
  /** @type {(won: number[], i: number) => string} */
  const path = (won, i) => {
    const shift = SPREAD * (i - (shown.length - 1) / 2);
    return `M${LEFT} ${y(0) + shift}${won.map((count, point) => `L${x(point)} ${y(count) + shift}`).join('')}`;
  };
  const plot = svg(
    'svg',
    { viewBox: '0 0 360 208', role: 'img', 'aria-label': t('circle.chart.label') },
    [0, most / 2, most].map((won) => [
      svg('path', { class: 'chart-grid', d: `M${LEFT} ${y(won)}h${WIDTH}` }),
      svg('text', { x: LEFT - 6, y: y(won) + 4 }, won),
    ]),
    shown.map(({ won }, i) => stroke(i, path(won, i))),
    svg('text', { class: 'chart-start', x: LEFT, y: 204 }, dayText(points[0].at)),
    svg('text', { x: LEFT + WIDTH, y: 204 }, dayText(points[points.length - 1].at)),
  );
  const legend = shown.map((line, i) => [
    svg('svg', { class: 'chart-key', viewBox: '0 0 34 8', 'aria-hidden': true }, stroke(i, 'M3 4h28')),
    nameText(circle.nameOf(line.member)),
    h('b', null, wins(line)),
  ]);
  return [
    h('div', { class: 'chart' }, h('h3', null, t('circle.chart')), plot, list(legend, '')),
    h('details', null, h('summary', null, t('circle.chart.words')), inWords({ points, lines: shown }, circle.nameOf)),
    note(t('circle.chart.about')),
  ];
}

/**
 * Everyone's wins at a few evenly spaced points, the last of them now.
 * @param {Chart} chart
 * @param {(member: number) => string} nameOf
 */
function inWords({ points, lines }, nameOf) {
  const steps = Array.from({ length: MOMENTS_IN_WORDS }, (_, i) => (i + 1) / MOMENTS_IN_WORDS);
  const moments = [...new Set(steps.map((step) => Math.ceil(step * points.length) - 1))];
  return list(
    moments.map((at) => [
      h('b', null, t('circle.chart.after', { number: points[at].game, day: dayText(points[at].at) })),
      h(
        'p',
        null,
        lines.flatMap(({ member, won }, i) => [i > 0 && ', ', nameText(nameOf(member)), ` ${won[at]}`]),
      ),
    ]),
  );
}
