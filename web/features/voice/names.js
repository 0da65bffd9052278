/** Who is at another device in the call. */

import { allSeats } from '../../lib/players.js';
import { namesAt } from '../../net/room/roles.js';

/** @import { Room } from '../../net/room/room.js' */
/** @import { Peer } from './peer.js' */

/** @param {Room} room @param {Peer} peer */
export const seatsOf = ({ view: { table } }, { caller }) =>
  allSeats(table).filter((seat) => caller.members.some((member) => member === table.seats[seat]?.member));

/** @param {Room} room @param {...Peer} peers */
export const namesOf = (room, ...peers) =>
  namesAt(
    room.view.table,
    peers.flatMap((peer) => seatsOf(room, peer)),
  );
