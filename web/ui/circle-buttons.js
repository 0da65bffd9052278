/** Where a table's screens lead to its circle. The circle's own code loads only at a circle's table. */

import { t } from '../lib/i18n.js';
import { tabState } from '../lib/navigation.js';
import { button } from '../lib/widgets.js';
import { may, mayArrange } from '../net/room/roles.js';
import { usableMemberships } from '../net/seats.js';

/** @import { Room } from '../net/room/room.js' */

/** A table goes on naming a circle that has been deleted. */
const deleted = new Set();

/** @param {string} code of a circle */
export const markDeleted = (code) => deleted.add(code);

/**
 * The circle's code, if a member sits at this device, or has come from the circle to watch.
 * @param {Room} room
 */
export const circleOf = (room) =>
  [...room.people.map(({ view }) => view.you?.circle), tabState().circle].find((code) => code && !deleted.has(code));

/**
 * The circle makes the teams, and a device that came by the table's own link can't ask it to.
 * @param {Room} room
 */
export const partnersButton = (room) =>
  mayArrange(room.view) &&
  room.view.you?.circle &&
  circleOf(room) &&
  usableMemberships(room.view.you.circle).length > 0 &&
  button('partners', t('lobby.partners'), room.open.partners);

/** @param {Room} room */
export const keepGroupButton = (room) =>
  may(room.view, 'keep_group') &&
  (!room.view.table.in_circle || deleted.has(room.view.you?.circle)) &&
  button('keep', t('result.keep'), room.open.keepGroup);
