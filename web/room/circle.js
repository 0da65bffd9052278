/** Where a table's screens lead to its circle. The circle's own code loads only at a circle's table. */

import { t } from '../lib/i18n.js';
import { whenLoaded } from '../lib/navigation.js';
import { button } from '../lib/widgets.js';
import { usableMemberships } from '../net/seats.js';
import { may, mayArrange } from './roles.js';

/** @import { Room } from './room.js' */

/** A table goes on naming a circle that has been deleted. */
const deleted = new Set();

/**
 * The circle's code, if a member sits at this device.
 * @param {Room} room
 */
export const circleOf = (room) =>
  room.people.map(({ view }) => view.you?.circle).find((code) => code && !deleted.has(code));

/**
 * Makes a function that lists the circle's banners.
 * @param {Room} room
 */
export function circleBanners(room) {
  /** @type {(() => HTMLElement[]) | undefined} */
  let list;
  return () => {
    const code = circleOf(room);
    if (code && !list) {
      list = () => [];
      const following = import('../circle/at-table.js').then((part) =>
        part.followCircle(room, code, () => deleted.add(code)),
      );
      whenLoaded(following, (made) => (list = made));
    }
    return list?.() ?? [];
  };
}

/**
 * The circle makes the teams, and a device that came by the table's own link can't ask it to.
 * @param {Room} room
 */
export const partnersButton = (room) =>
  mayArrange(room.view) &&
  room.view.you?.circle &&
  circleOf(room) &&
  usableMemberships(room.view.you.circle).length > 0 &&
  button('partners', t('lobby.partners'), () =>
    whenLoaded(import('../circle/at-table.js'), (part) => part.openTeams(room)),
  );

/** @param {Room} room */
export const keepGroupButton = (room) =>
  may(room.view, 'keep_group') &&
  (!room.view.table.in_circle || deleted.has(room.view.you?.circle)) &&
  button('keep', t('result.keep'), () =>
    whenLoaded(import('../circle/new-circle.js'), (part) => part.openKeepGroup(room)),
  );
