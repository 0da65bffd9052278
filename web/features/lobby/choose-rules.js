import { rememberRules } from '../../lib/house.js';

/**
 * Sets the table's house rules. Only rules chosen here are remembered: those of a table that
 * someone merely became host of are another family's.
 * @param {import('../../net/room/room.js').Room} room
 * @param {import('../../protocol.js').Sheet} rules
 */
export async function chooseRules(room, rules) {
  const { teams } = room.view.table;
  if (!(await room.attempt({ type: 'configure', rules }))) return;
  const { table } = room.view;
  // A table for two or three has the teams that its second colours need, which say nothing about the next table's.
  const choseTeams = table.teams !== teams && !table.two_colours;
  rememberRules(table.rules, choseTeams ? table.size : undefined);
}
