/** After a game: who is told that they won, and asking for another. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { mouse, named, sees } from './support/hands.js';
import { assertAccessible, setUp } from './support/index.js';
import { setTextScale } from './support/layout.js';
import { openTogether } from './support/sharing.js';
import { playCard, stageAndConnect } from './support/staged.js';
import { boxesOf } from './support/steady.js';

const pegs = setUp();
const BOT = { bot: 'easy' };

/** Ann's 2 wins the game for her and her partner. */
const LAST_MOVE = { pegs: [['H2', 'H3', 'H4', 'H5', 'T2'], [], ['H1', 'H2', 'H3', 'H4', 'H5']], hand: ['2H'] };

async function wonGame(players) {
  const table = await stageAndConnect(pegs, { players, ...LAST_MOVE });
  await playCard(table.ann, '2H', 'H1');
  return table;
}

async function headOf(page) {
  await page.locator('.result .chart').waitFor();
  return (await page.locator('.result-head').innerText()).trim().split(/\n+/);
}

test('everyone sees who wants another game, also after a reload, and the last to ask deals it', async () => {
  const { code, tokens, ann, ticket } = await wonGame(['Ann', 'Bo', 'Cy', BOT]);
  const [host, tablet] = [await pegs.open(ticket(0)), await openTogether(pegs, { code, tokens: tokens.slice(1, 3) })];
  assert.deepEqual(await headOf(host), ['Ann and Cy win!', 'Your team wins!']);
  assert.deepEqual(await headOf(tablet), ['Ann and Cy win!'], 'Bo, who lost, is at this device too');

  await mouse.press(host, 'Another game!');
  await sees(host, 'Ann wants another game. Waiting for Bo and Cy.');
  await sees(tablet, 'Ann wants another game.');
  assert.deepEqual([await named(host, 'Deal now').count(), await named(tablet, 'Deal now').count()], [1, 0]);
  await assertAccessible(host);
  await mouse.press(host, 'Not yet');
  await ann.until(({ table }) => table.another_game.length === 0);

  await mouse.press(tablet, 'Another game!');
  await sees(host, 'Bo and Cy want another game.');
  await tablet.reload();
  await sees(tablet, 'Bo and Cy want another game. Waiting for Ann.');
  await ann.send({ type: 'another_game', on: true });
  await tablet.locator('.result').waitFor({ state: 'detached' });
  assert.deepEqual([ann.view.table.games, ann.view.table.another_game], [2, []]);
});

test('someone who sits down after the game is not told that they won, nor named while the record loads', async () => {
  const { code, ann } = await wonGame(['Ann', 'Bo', 'Cy', BOT]);
  const { token, request } = await pegs.server.post(`/api/tables/${code}/requests`, { name: 'Zed', seat: 2 });
  await ann.send({ type: 'answer_request', request, accept: true });
  const page = await pegs.newPage();
  const asked = new Promise((resolve) => page.route('**/games/1', resolve));
  await page.goto(`${pegs.server.url}/t/${code}#token=${token}`);
  await page.getByRole('heading', { name: 'Red and Yellow win!' }).waitFor();
  await (await asked).continue();
  assert.deepEqual(await headOf(page), ['Ann and Cy win!']);
});

test('the winners, the score and the main button need no scrolling', async () => {
  const { ticket, seats } = await wonGame(['Grandma Josephine', 'Bo', 'Cy', 'Dilarə']);
  await seats[1].send({ type: 'another_game', on: true });
  const page = await pegs.open(ticket(0));
  await headOf(page);
  for (const [width, height, scale] of [
    [360, 640, 1],
    [768, 1024, 2],
    [1024, 768, 2],
  ]) {
    await page.setViewportSize({ width, height });
    await setTextScale(page, scale);
    const parts = ['.result-head', '.score', '.result-next'].map((part) => page.locator(part));
    const [head, score, next] = await boxesOf(...parts);
    assert.ok(head.y >= 0 && score.y + score.height <= next.y && next.y + next.height <= height, `${width}×${height}`);
  }
});
