/** Who is at the other devices in the call, in words. */

import { t } from '../../lib/i18n.js';
import { allSeats } from '../../lib/players.js';
import { namesAt } from '../../net/room/roles.js';

/** @import { Room } from '../../net/room/room.js' */
/** @import { Call } from './call.js' */
/** @import { Peer } from './peer.js' */

/** @param {Room} room @param {Peer} peer */
export const seatsOf = ({ view: { table } }, { caller }) =>
  allSeats(table).filter((seat) => caller.members.some((member) => member === table.seats[seat]?.member));

/** What stands in place of the names while there are none. @param {Call} call */
export const nobodyText = (call) => t(call.isListed ? 'voice.alone' : 'voice.peer.connecting');

/** @param {Room} room @param {...Peer} peers */
export const namesOf = (room, ...peers) =>
  namesAt(
    room.view.table,
    peers.flatMap((peer) => seatsOf(room, peer)),
  );

/** @param {Room} room @param {Call} call */
export const inSeatOrder = (room, { peers }) => peers.sort((a, b) => seatsOf(room, a)[0] - seatsOf(room, b)[0]);

/** @param {Call} call @param {Peer} peer */
export function peerState(call, peer) {
  if (call.isSilenced(peer)) return t('voice.peer.silenced');
  if (!peer.isConnected) return t(peer.isUnreachable ? 'voice.peer.unreachable' : 'voice.peer.connecting');
  return t(peer.caller.microphone ? 'voice.peer.on' : 'voice.peer.off');
}
