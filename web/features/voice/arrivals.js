/** Tells those in a call when someone joins it, so that nobody listens unnoticed. */

import { news } from '../../lib/toast.js';
import { withNames } from '../../lib/widgets.js';
import { namesAt, seatsHere } from '../../net/room/roles.js';

/** Someone who is back this soon has only reloaded or reconnected. */
const RETURN_MS = 10_000;

/**
 * @param {import('../../net/room/room.js').Room} room
 * @param {AbortSignal} signal
 */
export function announceArrivals(room, signal) {
  /** @type {Map<number | undefined, number>} by member */
  const lastInCall = new Map();
  let before = room.view.table;
  room.watch(({ table }) => {
    const now = Date.now();
    for (const seat of before.call ?? []) lastInCall.set(before.seats[seat]?.member, now);
    before = table;
    const isNew = (/** @type {number} */ seat) => now - (lastInCall.get(table.seats[seat]?.member) ?? 0) > RETURN_MS;
    const arrivals = (table.call ?? []).filter((seat) => isNew(seat) && !seatsHere(room).includes(seat));
    if (arrivals.length > 0) news(withNames('voice.arrived', { names: namesAt(table, arrivals) }), 'call');
  }, signal);
}
