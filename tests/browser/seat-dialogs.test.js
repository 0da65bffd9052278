import assert from 'node:assert/strict';
import { test } from 'node:test';
import { mouse, showsGame } from './support/hands.js';
import { setUp } from './support/index.js';

const pegs = setUp({ flags: ['--host-grace-ms', '300'] });

/** Opens each seat that offers a change, and gives their numbers. Each dialog must have something to press. */
async function changeable(page, scope) {
  await scope.locator('.roster').waitFor();
  const seats = await scope
    .locator('.roster-seat:has([data-key^=change])')
    .evaluateAll((all) => all.map(({ dataset }) => Number(dataset.seat)).sort());
  for (const seat of seats) {
    await scope.locator(`[data-key=change-${seat}]`).press('Enter');
    const dialog = page.locator('dialog:has(.seat-about)');
    await dialog.waitFor();
    assert.ok((await dialog.locator('.dialog-body button').count()) > 0, `seat ${seat} has an empty dialog`);
    await page.keyboard.press('Escape');
    await dialog.waitFor({ state: 'detached' });
  }
  return seats;
}

async function inPlayers(page) {
  await showsGame(page);
  await mouse.press(page, 'Menu', 'Players');
  const seats = await changeable(page, page.getByRole('dialog', { name: 'Players' }));
  await page.keyboard.press('Escape');
  return seats;
}

test('a deputy, a provisional device and a spectator are offered only seats that they can change, at each stage', async () => {
  const ann = await pegs.createTable();
  const { code } = ann;
  const bo = await pegs.join(code, 'Bo');
  await pegs.server.post(`/api/tables/${code}/join`, { name: 'Cy' });
  await ann.fillWithBots();
  ann.close();
  await bo.until(({ you }) => you.may?.includes('manage'));
  const tablet = await pegs.connect({ code, token: (await bo.send({ type: 'reissue', seat: 2 })).token });
  const pages = [await pegs.open(bo), await pegs.open(tablet), await pegs.open({ code })];
  const offered = (look) => Promise.all(pages.map(look));

  assert.deepEqual(await offered((page) => changeable(page, page)), [[0, 1, 2, 3], [2], []]);
  await bo.send({ type: 'start' });
  await bo.send({ type: 'pause', on: true });
  assert.deepEqual(await offered(inPlayers), [[0, 1, 2, 3], [2], []]);
  await tablet.send({ type: 'agree_to_end' });
  await bo.send({ type: 'vote_end', agree: true });
  await offered((page) => page.locator('.result').waitFor());
  assert.deepEqual(await offered(inPlayers), [[1, 2, 3], [2], []]);
});
