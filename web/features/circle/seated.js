/** A table and its circle each have their own ids for people. */

import { nameKey } from '../../lib/names.js';
import { firstSeat } from '../../net/room/roles.js';

/**
 * The person at this device who plays here as this member. It goes by name, since `now` may be older than the seating.
 * @param {import('../../net/room/room.js').Room} room
 * @param {import('../../protocol.js').CircleNow} now
 * @param {{member: number, name: string}} who
 */
export function playerFor(room, now, who) {
  const table = now.tables.find(({ code }) => code === room.code);
  const player = table?.players.find(({ member }) => member === who.member);
  const name = player?.seated_as ?? player?.name ?? who.name;
  return room.people.find(
    (person) => person.view.you?.circle && nameKey(person.view.table.seats[firstSeat(person)].name) === nameKey(name),
  );
}
