import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { codeOf, keyboard, mouse, sees, showsGame, showsLobby, touch } from './support/hands.js';
import { setUp } from './support/index.js';
import { playToEnd } from './support/play.js';
import { boxOf } from './support/steady.js';
import { endByAgreement, gameOfTwo } from './support/tables.js';

const pegs = setUp();

test('two people and two bots play to a winner by clicking, watched by a spectator, with a reload on the way', async () => {
  const { press, type } = mouse;
  const ann = await pegs.visit('/');
  await press(ann, /^Play with friends/);
  await type(ann, 'Your name', 'Ann');
  await press(
    ann,
    'Make a table',
    'Make your own rule sheet',
    '3 pegs of each colour begin at home.',
    /one peg already out/,
    'Done',
  );
  const code = codeOf(ann);
  const bo = await pegs.visit(`/t/${code}`, { screen: 'phone' });
  await type(bo, 'Your name', 'Bo');
  await press(bo, 'Take a seat');
  await showsLobby(bo);
  const spectator = await pegs.visit(`/t/${code}`, { screen: 'phone' });
  await press(spectator, 'Just watch');
  await press(ann, 'Strong', 'Fill with bots', 'Start the game');

  let reloaded = false;
  const onTurn = async (turns, page) => {
    if (turns !== 4) return;
    await page.reload();
    reloaded = true;
  };
  await playToEnd([ann, bo], { hint: true, onTurn });
  assert.ok(reloaded);

  const witness = await pegs.connect({ code });
  const { winner, seed } = witness.view.game;
  const [winning, losing] = winner === 0 ? [ann, bo] : [bo, ann];
  await sees(winning, 'Your team wins!');
  for (const page of [losing, spectator]) await sees(page.locator('.result'), / win!$/);
  assert.deepEqual(await bo.locator('.score td').allTextContents(), winner === 0 ? ['1', '0'] : ['0', '1']);

  await bo.locator('[data-key=result-more]').click();
  const [download] = await Promise.all([
    bo.waitForEvent('download'),
    bo.getByRole('link', { name: 'Download the record' }).click(),
  ]);
  const record = JSON.parse(await readFile(await download.path(), 'utf8'));
  assert.deepEqual([download.suggestedFilename(), record.seed, record.winner], [`pegs-${code}-1.json`, seed, winner]);
  await press(bo, 'Watch the replay');
  await bo.locator('.replay-root .board').waitFor();
  await press(bo, 'Close');

  await press(ann, 'Deal now');
  await spectator.locator('.game:not([data-phase=over])').waitFor();
  await bo.locator('.result').waitFor({ state: 'detached' });
  const { table } = await witness.until((view) => view.table.games === 2);
  assert.equal(table.score[winner], 1);
});

test('the seal is shown before the cut, and afterwards the seed is held to it', async () => {
  const ann = await pegs.createTable();
  const others = [await pegs.join(ann.code, 'Bo'), await pegs.join(ann.code, 'Cy'), await pegs.join(ann.code, 'Di')];
  await ann.start();
  const page = await pegs.open(ann, touch.pageOptions);
  const seal = ann.view.game.seed_hash;
  assert.ok((await boxOf(page.getByText('Deck sealed'))).width > 44, 'the seal is named in sight');
  assert.ok((await boxOf(page.locator('.bar h1'))).width > 44, 'and so is the table');
  assert.match(await page.locator('.side-log').textContent(), /is the dealer/);
  assert.equal(await page.getByText(seal.slice(0, 8)).count(), 0, 'the hash itself is only in its dialog');
  await touch.press(page, 'Deck sealed');
  await sees(page, seal);
  await sees(page, 'whoever runs the server can see the cards');
  await endByAgreement([...others, ann]);
  await sees(page, ann.view.game.seed);
  await sees(page, 'The seed fits the seal that this browser saw');

  await page.evaluate(
    (game) => localStorage.setItem('pegs.v1.seals', JSON.stringify({ [game]: '0'.repeat(64) })),
    `${ann.code}/1`,
  );
  await touch.press(page, 'Close', 'Is the deal fair?');
  await sees(page, 'The seed does not fit the seal.');
});

test('after a rematch an earlier game can still be replayed, by keyboard', async () => {
  const { ann, bo } = await gameOfTwo(pegs);
  await endByAgreement([ann, bo]);
  const page = await pegs.open(ann);
  await keyboard.press(page, 'Deal now');
  await page.locator('.result').waitFor({ state: 'detached' });
  await showsGame(page);
  await keyboard.press(page, 'Menu', 'Finished games', 'Watch the replay');
  await page.getByRole('dialog', { name: 'Replay of game 1' }).locator('.board').waitFor();
});

test('the replay keeps a player’s side at the bottom', async () => {
  const { ann, bo } = await gameOfTwo(pegs);
  await endByAgreement([ann, bo]);
  const page = await pegs.open(bo);
  await mouse.press(page, 'Watch the replay');
  const plates = page.locator('.replay-root .plate');
  const own = await boxOf(plates.filter({ hasText: /^Bo$/ }));
  for (const plate of await plates.all()) assert.ok((await plate.boundingBox()).y <= own.y);
});

test('on a phone the replay’s figures keep names and headings whole, and can be seen all at once', async () => {
  const { ann, bo } = await gameOfTwo(pegs, { name: 'Christopher' });
  await endByAgreement([ann, bo]);
  const page = await pegs.open(ann, touch.pageOptions);
  await touch.press(page, 'Watch the replay');
  for (const word of ['Christopher', 'Discards']) {
    const cell = page.locator('.figures').getByText(word);
    const { height } = await boxOf(cell);
    assert.ok(await cell.evaluate((it) => it.scrollWidth <= it.clientWidth), `${word} is not cut`);
    assert.ok(height < 30, `${word} is on one line`);
  }
  await page.locator('.replay-frame').evaluate((frame) => frame.scrollTo(0, frame.scrollHeight));
  const controls = await boxOf(page.locator('.replay-controls'));
  const figures = await boxOf(page.locator('.figures'));
  assert.ok(controls.y >= 0 && figures.y >= controls.y + controls.height);
  assert.ok(figures.y + figures.height <= page.viewportSize().height);
});
