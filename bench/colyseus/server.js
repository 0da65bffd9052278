import { createServer } from 'node:http';
import { Room, Server } from '@colyseus/core';
import { StateView, schema, t } from '@colyseus/schema';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { HAND_SIZE, PEGS, RANKS, SEATS, TRACK, pegOf } from '../game.js';

const Player = schema({ hand: t.array('uint8').view() }, 'Player');
const State = schema({ turn: t.uint32(), top: t.uint8(), pegs: t.array('uint8'), players: t.array(Player) }, 'State');

const draw = () => 1 + Math.floor(Math.random() * RANKS);

class Table extends Room {
  onCreate() {
    this.maxClients = SEATS;
    this.state = new State({ turn: 0, top: 0 });
    this.state.pegs.push(...Array(PEGS).fill(0));
    this.onMessage('play', (client, index) => this.play(client.userData.seat, index));
    // A move is sent at once, as Pegs sends it. With no patch rate a room would tick at 60 Hz, so it gets a slow one.
    this.patchRate = 60_000;
  }

  /** @param {import('@colyseus/core').Client} client */
  onJoin(client) {
    const player = new Player();
    player.hand.push(...Array.from({ length: HAND_SIZE }, draw));
    client.userData = { seat: this.state.players.length };
    this.state.players.push(player);
    client.view = new StateView();
    client.view.add(player);
  }

  /**
   * @param {number} seat
   * @param {number} index
   */
  play(seat, index) {
    const { state } = this;
    const { hand } = state.players[seat];
    if (seat !== state.turn % SEATS || hand[index] === undefined) return;
    const peg = pegOf(seat, state.turn);
    state.top = hand[index];
    state.pegs[peg] = (state.pegs[peg] + state.top) % TRACK;
    hand[index] = draw();
    state.turn += 1;
    this.broadcastPatch();
  }
}

const http = createServer();
const server = new Server({ transport: new WebSocketTransport({ server: http }), greet: false });
server.define('table', Table);
await server.listen(0, '127.0.0.1');
console.log(`http://127.0.0.1:${http.address().port}`);
