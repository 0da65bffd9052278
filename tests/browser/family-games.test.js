import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { mouse, named, sees, showsLobby, touch } from './support/hands.js';
import { setUp, SHORT_GAME } from './support/index.js';
import { skipMiddle, takeTurn } from './support/play.js';
import { BINARY } from './support/server.js';

const pegs = setUp();

async function sitDown(code, name, options) {
  const page = await pegs.visit(`/t/${code}`, options);
  await mouse.type(page, 'Your name', name);
  await mouse.press(page, 'Take a seat');
  await showsLobby(page);
  return page;
}

/**
 * Plays a dealt game to its end. `pageAt(seat)` is the device of that seat, and `beforeTurn(page, seat)` runs ahead of
 * each turn. The second card played is taken back, and the server is killed after the sixth.
 */
async function playEvening(code, pageAt, beforeTurn) {
  const witness = await pegs.connect({ code });
  let { game } = await witness.until((view) => view.game);
  let played = 0;
  let undone = 0;
  let skipped = 0;
  while (game.phase !== 'over') {
    const before = game;
    const page = pageAt(before.turn);
    await page.locator(`.game[data-turn-id="${before.turn_id}"]`).waitFor();
    if (before.phase === 'play') await beforeTurn?.(page, before.turn);
    await takeTurn(page, { by: 'keyboard', hint: true });
    ({ game } = await witness.until((view) => view.game.turn_id > before.turn_id || view.game.phase === 'over'));
    if (before.phase !== 'play') continue;
    played++;
    if (played === 2) {
      await mouse.press(page, 'Take back');
      await mouse.press(pageAt(game.turn), 'Allow it');
      const asked = game.turn_id;
      ({ game } = await witness.until((view) => view.game.turn_id > asked));
      assert.deepEqual([game.turn, game.pegs, game.draw_pile], [before.turn, before.pegs, before.draw_pile]);
      undone++;
    } else if (played === 6) {
      await pegs.server.kill();
      await sees(page, 'Offline.');
      await pegs.server.start();
      await witness.connect();
      await witness.until(({ table }) => Object.values(table.seats).every(({ connected }) => connected));
      for (const seat of Object.keys(witness.view.table.seats))
        await pageAt(Number(seat)).locator('.game-frame:not(.disconnected)').waitFor();
    } else if (played === 12) {
      await skipMiddle(pegs, [...new Set(Object.keys(witness.view.table.seats).map((seat) => pageAt(Number(seat))))]);
      const reached = (await pegs.connect({ code })).view.game.turn_id;
      skipped = reached - game.turn_id;
      ({ game } = await witness.until((view) => view.game.turn_id >= reached));
    }
  }
  assert.ok(played > 6);
  const input = await (await fetch(`${pegs.server.url}/api/tables/${code}/games/1`)).text();
  execFileSync(BINARY, ['verify', '-'], { input });
  const record = JSON.parse(input);
  assert.deepEqual([record.turns.length, record.winner], [played + skipped - undone, game.winner]);
  assert.notEqual(game.winner, undefined);
}

test('a couple on one tablet play a whole game against two phones', async () => {
  const ann = await pegs.server.post('/api/tables', { seats: 4, name: 'Ann', rules: SHORT_GAME });
  const tablet = await pegs.open(ann, { screen: 'tablet', touch: true });
  await touch.press(tablet, 'Add a player on this device');
  await touch.type(tablet, 'Their name', 'Cy');
  await touch.press(tablet, 'Take a seat');
  await sees(tablet.locator('.yours[data-seat="2"]'), 'Cy');
  const [bo, di] = [await sitDown(ann.code, 'Bo', touch.pageOptions), await sitDown(ann.code, 'Di', touch.pageOptions)];
  await touch.press(tablet, 'Start the game');

  await playEvening(
    ann.code,
    (seat) => [tablet, bo, tablet, di][seat],
    async (page, seat) => {
      if (page !== tablet) return;
      const cover = named(tablet, `Show ${seat === 0 ? 'Ann' : 'Cy'}’s cards`);
      await cover.waitFor();
      assert.equal(await tablet.locator('.hand-card').count(), 0);
      await cover.press('Enter');
    },
  );
  for (const page of [tablet, bo, di]) await page.locator('.result').waitFor();
});

test('three people play a whole game with two colours each', async () => {
  const ann = await pegs.server.post('/api/tables', { people: 3, name: 'Ann', rules: SHORT_GAME });
  const pages = [await pegs.open(ann), await sitDown(ann.code, 'Bo'), await sitDown(ann.code, 'Cy', touch.pageOptions)];
  for (const page of pages) await page.locator('.roster-seat.yours').nth(1).waitFor();
  await mouse.press(pages[0], 'Start the game');

  await playEvening(ann.code, (seat) => pages[seat % 3]);
  for (const page of pages) await page.locator('.result').waitFor();
});
