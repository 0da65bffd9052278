import { randomUUID } from 'node:crypto';
import { Client } from 'boardgame.io/dist/cjs/client.js';
import { SocketIO } from 'boardgame.io/dist/cjs/multiplayer.js';
import { SEATS } from '../game.js';
import { game } from './game.js';

/** @type {import('../client.js').OpenTable} */
export async function openTable(address, onTurn) {
  const matchID = randomUUID();
  const multiplayer = SocketIO({ server: address, socketOpts: { transports: ['websocket'], forceNew: true } });
  const clients = [];
  for (let seat = 0; seat < SEATS; seat++) {
    const client = Client({ game, multiplayer, matchID, playerID: String(seat), numPlayers: SEATS, debug: false });
    client.start();
    await new Promise((resolve) => client.subscribe((state) => state && resolve(onTurn(seat, state.G.turn))));
    clients.push(client);
  }
  return (seat, index) => clients[seat].moves.play(index);
}
