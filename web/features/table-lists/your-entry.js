/** Says of one of your tables when it was last played, by whom, and how it stands. */

import { recentDayText } from '../../lib/dates.js';
import { h } from '../../lib/dom.js';
import { percentText, t } from '../../lib/i18n.js';
import { teamOf } from '../../lib/players.js';
import { keepsScore } from '../../lib/table-kind.js';
import { nameText } from '../../lib/widgets.js';
import { playerNames } from '../../ui/seated-people.js';
import { tableTitle } from '../../ui/table-title.js';
import { tableEntry } from './table-entry.js';
import { isYourTurn } from './your-tables.js';

/** @import { Found } from './your-tables.js' */

/**
 * How your team compares with the best of the others: in the race, or once that is over in games won.
 * It says nothing for a device whose people are on different teams, since "you" would be false of one of them.
 * @param {Found} found
 */
function standing({ table, holders, progress }) {
  if (!table || table.status === 'lobby') return undefined;
  const [team, ...more] = new Set(holders.flatMap(({ seats }) => seats.map((seat) => teamOf(table, seat))));
  const isRace = table.status === 'playing';
  const figures = isRace ? progress : keepsScore(table) ? table.score : undefined;
  if (team === undefined || more.length > 0 || !figures?.some(Boolean)) return undefined;
  const [ours, theirs] = [figures[team], Math.max(...figures.filter((_, other) => other !== team))];
  const shown = isRace ? percentText : String;
  const how = ours > theirs ? 'ahead' : ours < theirs ? 'behind' : 'level';
  return t(`home.${isRace ? 'race' : 'games'}.${how}`, { ours: shown(ours), theirs: shown(theirs) });
}

/** @param {Found} found */
function statusOf(found) {
  if (isYourTurn(found)) return 'turn';
  if (found.holders.every(({ seats }) => seats.length === 0)) return 'waiting';
  return found.table?.paused ? 'paused' : found.table?.status;
}

/** @param {Found} found */
export const titleOf = ({ table }) => (table ? tableTitle(table) : t('home.table'));

/** Two lines, also before the server has answered, so that its answer moves little. @param {Found} found */
export function factsOf(found) {
  const { saved, table, changed_at: time } = found;
  if (!table) return [nameText(saved.name), h('br'), '…'];
  const [status, stands] = [statusOf(found), standing(found)];
  // How a race stands already says that it is under way.
  const state = !(stands && status === 'playing') && h('strong', null, t(`home.status.${status}`));
  return [time && `${recentDayText(time)} · `, playerNames(table), h('br'), state, state && stands && ' · ', stands];
}

/** @param {Found} found */
export const yourEntry = (found) =>
  tableEntry(found.table ?? { code: found.saved.code, size: 4 }, {
    title: titleOf(found),
    facts: factsOf(found),
    look: isYourTurn(found) ? 'turn' : '',
  });
