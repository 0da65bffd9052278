/** The chance of winning, turn by turn. Its style is `replay/chart.css`. */
import { t } from '../lib/i18n.js';
import { percentChart } from '../replay/chart.js';

/** @import { TableView } from '../protocol.js' */

/** @param {number[][]} points each team's chance before the first turn, and after each @param {TableView} table */
export const chanceCurve = (points, table) =>
  percentChart({ title: t('chance.title'), points, firstTurn: 0, least: 0 }, table);
