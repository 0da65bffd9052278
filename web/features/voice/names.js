/** Who is at another device in the call. */

import { t } from '../../lib/i18n.js';
import { allSeats } from '../../lib/players.js';
import { namesAt } from '../../net/room/roles.js';

/** @import { Room } from '../../net/room/room.js' */
/** @import { Peer } from './peer.js' */

/** @param {Room} room @param {Peer} peer */
export const seatsOf = ({ view: { table } }, { caller }) =>
  allSeats(table).filter((seat) => caller.members.some((member) => member === table.seats[seat]?.member));

/** What stands in place of the names while there are none. @param {import('./call.js').Call} call */
export const nobodyText = (call) => t(call.isListed ? 'voice.alone' : 'voice.peer.connecting');

/** @param {Room} room @param {...Peer} peers */
export const namesOf = (room, ...peers) =>
  namesAt(
    room.view.table,
    peers.flatMap((peer) => seatsOf(room, peer)),
  );
