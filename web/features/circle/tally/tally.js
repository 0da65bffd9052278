/** The tally's panel, which shows one of its views at a time. */

import { h, redraw } from '../../../lib/dom.js';
import { errorText } from '../../../lib/errors.js';
import { t } from '../../../lib/i18n.js';
import { button, choices, panel } from '../../../lib/widgets.js';
import { chart } from './chart.js';
import { history } from './history.js';
import { ladder, seasons } from './seasons.js';
import { partnerships, records, standings } from './standings.js';

/** @import { Child } from '../../../lib/dom.js' */
/** @import { Circle } from '../../../net/circle/circle.js' */

/**
 * @typedef {object} Selection what the reader has asked to see
 * @property {keyof VIEWS} view
 * @property {'all' | 'year'} period
 * @property {number} pages how many pages of a long list
 * @property {() => Promise<void>} showMore
 */

/** @satisfies {Record<string, (circle: Circle, selection: Selection) => Child[] | Promise<Child[]>>} */
const VIEWS = { standings, seasons, ladder, partnerships, chart, records, history };
const WITH_PERIOD = ['standings', 'partnerships'];

/** @param {Circle} circle */
export function tallyPanel(circle) {
  const [controls, content] = [h('div', { class: 'stack' }), h('div', { class: 'stack tally' })];
  /** @type {Selection} */
  let selection = {
    view: 'standings',
    period: 'all',
    pages: 1,
    showMore: () => select({ pages: selection.pages + 1 }),
  };
  /** What `content` shows, or is about to. */
  let shown = '';

  /** @param {Partial<Selection>} changes */
  function select(changes) {
    selection = { ...selection, pages: 1, ...changes };
    return draw();
  }

  async function draw() {
    if (!viewsOf(circle).includes(selection.view)) selection = { ...selection, view: 'standings' };
    const wanted = JSON.stringify([selection, circle.page.version, circle.page.year, circle.page.you]);
    if (wanted === shown) return;
    shown = wanted;
    redraw(controls, ...selectors(circle, selection, select));
    try {
      const view = await VIEWS[selection.view](circle, selection);
      if (shown === wanted) redraw(content, ...view);
    } catch (error) {
      if (shown !== wanted) return;
      shown = '';
      redraw(content, h('p', { role: 'alert' }, errorText(error)), button('retry', t('circle.retry'), draw));
    }
  }

  circle.watch(draw);
  return panel(t('circle.tally'), controls, content);
}

/**
 * The views that have something to show, and that the circle wants.
 * @param {Circle} circle
 */
function viewsOf({ page: { games, seasons = [], settings, records } }) {
  /** @type {Record<string, unknown>} */
  const isShown = {
    standings: true,
    seasons: seasons.length,
    ladder: Boolean(settings.ladder && games),
    records: records.length,
  };
  return /** @type {Selection['view'][]} */ (Object.keys(VIEWS)).filter((view) => isShown[view] ?? games);
}

/**
 * @param {Circle} circle
 * @param {Selection} selection
 * @param {(changes: Partial<Selection>) => unknown} select
 */
const selectors = (circle, { view, period }, select) => [
  viewsOf(circle).length > 1 &&
    choices({
      key: 'view',
      title: t('circle.view'),
      values: viewsOf(circle),
      value: view,
      label: (each) => t(`circle.view.${each}`),
      choose: (view) => void select({ view }),
      look: 'untitled',
    }),
  WITH_PERIOD.includes(view) &&
    circle.page.games > 0 &&
    choices({
      key: 'period',
      title: t('circle.period'),
      values: /** @type {Selection['period'][]} */ (['all', 'year']),
      value: period,
      label: (each) => t(`circle.period.${each}`, { year: circle.page.year }),
      choose: (period) => void select({ period }),
      look: 'untitled quiet',
    }),
];
