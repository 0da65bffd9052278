/** Getting a game under way. */

import { allSeats } from '../../lib/players.js';
import { seatsHere } from './roles.js';

/** @import { Room } from './room.js' */

/**
 * @param {Room} room
 * @param {(seat: number) => import('../../protocol.js').Level} levelAt
 * @returns {Promise<boolean>} whether every seat is now filled
 */
export async function fillWithBots(room, levelAt) {
  for (const seat of allSeats(room.view.table)) {
    if (!room.view.table.seats[seat] && !(await room.attempt({ type: 'add_bot', seat, level: levelAt(seat) })))
      return false;
  }
  return true;
}

/** Whether everyone on this device has asked for another game. @param {Room} room */
export const hasAsked = (room) =>
  seatsHere(room).length > 0 && seatsHere(room).every((seat) => room.view.table.another_game?.includes(seat));

/**
 * A stand-in lasts into the next game, but whoever deals it means to play. The server takes
 * commands in order, so the seat is taken back before the stand-in has had time to move.
 * @param {Pick<Room, 'view' | 'send' | 'attempt'>} room or one of its people
 * @param {'start' | 'rematch'} type
 */
export function dealGame(room, type) {
  const { table, you } = room.view;
  const dealing = room.attempt({ type });
  // If this fails, a banner still offers the seat back.
  if (you && table.seats[you.seat].stand_in) room.send({ type: 'stand_in', seat: you.seat, on: false }).catch(() => {});
  return dealing;
}
