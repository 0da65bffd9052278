import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { after, before, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { Seat } from '../browser/support/seat.js';
import { BINARY, Server } from '../browser/support/server.js';

const BOT = fileURLToPath(new URL('../../docs/examples/starter-bot.js', import.meta.url));
const server = new Server();
before(() => server.start());
after(() => server.stop());

test('the starter bot plays in the arena', () => {
  const command = ['arena', `exec:"${process.execPath}" "${BOT}"`, 'easy', '--games', '2', '--rules', 'pushing_tens'];
  assert.match(String(execFileSync(BINARY, command, { stdio: 'pipe' })), /won \d of 2 games/);
});

test('the starter bot plays a game at a table, and says that it is a bot', async (context) => {
  const ticket = await server.post('/api/tables', { seats: 4, name: 'Ann', rules: { pegs_home: 3, one_out: true } });
  const ann = await new Seat(server, ticket).connect();
  const bot = spawn(process.execPath, ['--experimental-websocket', BOT, `${server.url}/t/${ticket.code}`], {
    stdio: 'inherit',
  });
  context.after(() => [bot.kill(), ann.close()]);
  await ann.until(({ table }) => table.seats[1]?.program);
  await ann.start();
  await ann.playUntil();
  assert.ok(ann.events.some(({ type, seat, bot: isStandIn }) => type === 'play' && seat === 1 && !isStandIn));
});
