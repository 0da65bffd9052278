import { rememberRules } from '../../lib/house.js';

/**
 * Sets the table's house rules. Only rules chosen here are remembered: those of a table that
 * someone merely became host of are another family's.
 * @param {import('../../net/room/room.js').Room} room
 * @param {import('../../protocol.js').Rules} rules
 */
export async function chooseRules(room, rules) {
  if (await room.attempt({ type: 'configure', rules })) rememberRules(room.view.table.rules, room.view.table.size);
}
