/** The chance of winning, turn by turn. */
import { needTexts, t } from '../../lib/i18n.js';
import { percentChart } from './chart.js';

/** @import { TableView } from '../../protocol.js' */

needTexts('chance');

/** @param {number[][]} points each team's chance before the first turn, and after each @param {TableView} table */
export const chanceCurve = (points, table) =>
  percentChart({ title: t('chance.title'), points, firstTurn: 0, least: 0 }, table);
