/** Dealing a game, with this device's people back in their seats. */

/** @import { Room } from './room.js' */

/**
 * A stand-in lasts into the next game, but whoever deals it means to play. The server takes
 * commands in order, so the seat is taken back before the stand-in has had time to move.
 * @param {Room} room
 * @param {'start' | 'rematch'} type
 */
export function dealGame(room, type) {
  const { table, you } = room.view;
  const dealing = room.attempt({ type });
  // If this fails, a banner still offers the seat back.
  if (you && table.seats[you.seat].stand_in) room.send({ type: 'stand_in', seat: you.seat, on: false }).catch(() => {});
  return dealing;
}

/** @param {Room} room */
export const playAgain = (room) => dealGame(room, 'rematch');
