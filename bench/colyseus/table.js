import { Client } from '@colyseus/sdk';
import { SEATS } from '../game.js';

/** @type {import('../client.js').OpenTable} */
export async function openTable(address, onTurn) {
  const client = new Client(`http://${address}`);
  const rooms = [];
  for (let seat = 0; seat < SEATS; seat++) {
    const room = await (seat === 0 ? client.create('table') : client.joinById(rooms[0].roomId));
    await new Promise((resolve) => room.onStateChange.once(resolve));
    room.onStateChange((state) => onTurn(seat, state.turn));
    rooms.push(room);
  }
  return (seat, index) => rooms[seat].send('play', index);
}
