import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sees } from './support/hands.js';
import { setUp } from './support/index.js';
import { Seat } from './support/seat.js';
import { Server } from './support/server.js';

const pegs = setUp({ flags: ['--host-grace-ms', '4000'] });

const EXHIBITION = 'Exhibition between bots';
const PROMISE = 'Public games come on';

test('the television leaves a game that stands still, and comes back when it goes on', async () => {
  const page = await pegs.visit('/tv');
  await sees(page, PROMISE);
  const liv = await pegs.createTable({ name: 'Liv', public: true });
  await liv.start();
  /** Liv plays a turn for each time that the television asks, until it shows her. */
  async function playUntilShown() {
    while (!(await page.getByText('Liv’s table').isVisible())) {
      const { game, you } = await liv.until((view) => view.you.legal.length > 0);
      await liv.send({ type: 'act', turn_id: game.turn_id, action: you.legal[0] });
      await page.waitForResponse(/api\/tv/);
    }
  }
  await playUntilShown();
  await sees(page, EXHIBITION);
  await playUntilShown();
});

test('it leaves a game whose only player has a stand-in, however long the table would wait', async (context) => {
  const server = new Server({ botDelayMs: 600_000, flags: ['--host-grace-ms', '600000'] });
  context.after(() => server.stop());
  await server.start();
  const liv = await new Seat(
    server,
    await server.post('/api/tables', { seats: 4, name: 'Liv', public: true }),
  ).connect();
  await liv.start();
  const page = await pegs.visit('/tv', { origin: server.url });
  await sees(page, 'Liv’s table');
  await liv.send({ type: 'stand_in', seat: 0, on: true });
  await sees(page, EXHIBITION);
});

test('a server without public play promises no games', async (context) => {
  const server = new Server({ flags: ['--no-public-play'] });
  context.after(() => server.stop());
  await server.start();
  const page = await pegs.visit('/tv', { origin: server.url });
  await sees(page, EXHIBITION);
  assert.equal(await page.getByText(PROMISE).count(), 0);
});
