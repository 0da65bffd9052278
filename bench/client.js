// Plays tables on a peer's server as pegs-loadgen does on Pegs, which starts this and reads its three lines.
//
//   node client.js colyseus|boardgame-io HOST:PORT TABLES PACE_MS WINDOW_MS    (a pace of 0 is flat out)

import { setTimeout as sleep } from 'node:timers/promises';
import { HAND_SIZE, SEATS } from './game.js';

/**
 * Seats four clients at a new table, and gives the function that plays a card for one of them.
 * @callback OpenTable
 * @param {string} address
 * @param {(seat: number, turn: number) => void} onTurn called whenever a seat hears how many turns have been played
 * @returns {Promise<(seat: number, index: number) => void>}
 */

const OPENING_AT_ONCE = 20;
const PATIENCE_MS = 60_000;

const [peer, address, ...numbers] = process.argv.slice(2);
const [tableCount, pace, length] = numbers.map(Number);
/** @type {{ openTable: OpenTable }} */
const { openTable } = await import(`./${peer}/table.js`);

/** Gives a function that makes the table's next move, and waits until the last seat has it. */
async function seatTable() {
  const heard = Array(SEATS).fill(0);
  let turn = 0;
  let arrived = () => {};
  const play = await openTable(address, (seat, turns) => {
    heard[seat] = turns;
    if (heard.every((count) => count === turn)) arrived();
  });
  return () =>
    new Promise((resolve) => {
      arrived = resolve;
      turn += 1;
      play((turn - 1) % SEATS, turn % HAND_SIZE);
    });
}

const tables = [];
while (tables.length < tableCount) {
  const batch = Array.from({ length: Math.min(OPENING_AT_ONCE, tableCount - tables.length) }, seatTable);
  tables.push(...(await Promise.all(batch)));
}

const start = performance.now();
const opens = start + length / 4;
const closes = opens + length;
const tally = { moves: 0, waits: [], errors: tableCount };
/** @param {number} time */
const inWindow = (time) => time >= opens && time < closes;

/**
 * @param {() => Promise<void>} move
 * @param {number} number
 */
async function keepPlaying(move, number) {
  for (let due = start + (pace * number) / tableCount; due < closes; due = pace ? due + pace : performance.now()) {
    if (performance.now() < closes) {
      if (due > performance.now()) await sleep(due - performance.now());
      await move();
      if (inWindow(performance.now())) tally.moves += 1;
    }
    if (inWindow(due)) tally.waits.push(Math.max(0, Math.round(1000 * (performance.now() - due))));
  }
  tally.errors -= 1;
}

const playing = Promise.all(tables.map(keepPlaying));
await sleep(opens - performance.now());
console.log('open');
await sleep(closes - performance.now());
console.log('closed');
await Promise.race([playing, sleep(PATIENCE_MS)]);
const report = { ...tally, first_error: tally.errors ? 'a move was never answered' : null };
// The sockets stay a moment, while the server's memory is read.
process.stdout.write(`${JSON.stringify(report)}\n`, () => setTimeout(process.exit, 5000));
