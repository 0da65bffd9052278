import assert from 'node:assert/strict';
import { after, afterEach, before, test } from 'node:test';
import { Cluster } from './support/cluster.js';
import { sees } from './support/hands.js';
import { SHORT_GAME, World } from './support/index.js';
import { takeTurn } from './support/play.js';

const cluster = new Cluster();
const pegs = Object.assign(new World(), { server: cluster });
before(() => pegs.start());
afterEach(() => pegs.reset());
after(() => pegs.stop());

const socketsByNode = () => Promise.all(cluster.nodes.map((node) => cluster.metric(node, 'pegs_sockets')));

test('Caddy serves the game but not the metrics, however their address is spelled', async () => {
  assert.equal((await fetch(`${cluster.url}/readyz`)).status, 200);
  for (const path of ['/metrics', '/metrics?x', '//metrics', '/%6Detrics', '/metrics/']) {
    assert.equal((await fetch(cluster.url + path)).status, 404, path);
  }
});

test('a game played through Caddy across two nodes outlives the killing of one, and an upgrade of the other', async (t) => {
  const ann = await pegs.createTable({ rules: SHORT_GAME });
  const bo = await pegs.join(ann.code, 'Bo');
  await ann.start();
  for (const seat of [ann, bo]) seat.close();
  const pages = [await pegs.open(ann), await pegs.open(bo, { screen: 'phone' })];
  // Caddy keeps the table on one node. Bo comes back as if that node had sent him on, until he is at the other.
  await pages[1].addInitScript(() => {
    globalThis.WebSocket = class extends WebSocket {
      constructor(url) {
        super(`${url}?retry=1`);
      }
    };
  });
  for (let tries = 0; String(await socketsByNode()) !== '1,1'; tries++) {
    assert.ok(tries < 30, 'the pages never sit at different nodes');
    await pages[1].reload();
    await pages[1].locator('.game').waitFor();
  }

  let reloads = 0;
  for (const page of pages) page.on('load', () => reloads++);
  const nextSnapshot = (page) =>
    new Promise((resolve) => page.on('websocket', (socket) => socket.once('framereceived', resolve)));
  const [killed, upgraded] = cluster.nodes;
  const kill = async () => {
    const back = Promise.any(pages.map(nextSnapshot));
    const killedAt = performance.now();
    await cluster.killNode(killed, 'SIGKILL');
    await back;
    t.diagnostic(`the killed node's page was back after ${Math.round(performance.now() - killedAt)} ms`);
  };
  // Hints shorten the game, but unlike a move, a request for one is dropped with its line.
  let hint = false;
  const upgrade = async () => {
    assert.equal(await cluster.metric(upgraded, 'pegs_sockets'), 2);
    await cluster.startNode(killed);
    await Promise.all([...pages.map(nextSnapshot), cluster.killNode(upgraded, 'SIGTERM')]);
    hint = true;
  };
  const faultAfterTurn = { 3: kill, 7: upgrade };
  let turns = 0;
  const play = async (page) => {
    while (await takeTurn(page, { hint })) await faultAfterTurn[++turns]?.();
  };
  await Promise.all(pages.map(play));
  assert.deepEqual([killed.process.signalCode, upgraded.process.exitCode], [null, 0]);

  const witness = await pegs.connect({ code: ann.code });
  await sees(pages[witness.view.game.winner], 'Your team wins!');
  assert.equal(reloads, 0);
});

test('a guesser cannot hide behind addresses that they forward themselves', async () => {
  let status = 404;
  for (let guess = 0; status === 404 && guess < 100; guess++) {
    const headers = { 'x-forwarded-for': `203.0.113.${guess}` };
    ({ status } = await fetch(`${cluster.url}/api/tables/ZZZ`, { headers }));
  }
  assert.equal(status, 429);
});

test('with no node left, Caddy answers with an error that a client can read', async () => {
  await Promise.all(cluster.nodes.map((node) => cluster.killNode(node, 'SIGKILL')));
  const response = await fetch(`${cluster.url}/api/tables`);
  assert.deepEqual([response.status, (await response.json()).error.code], [503, 'unavailable']);
  const page = await pegs.visit('/t/K7QM3XAD');
  await sees(page, 'The game is away for a moment');
});
