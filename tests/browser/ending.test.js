import assert from 'node:assert/strict';
import { test } from 'node:test';
import { callApi, makeCircle } from './support/circles.js';
import { codeOf, keyboard, mouse, named, sees, showsLobby } from './support/hands.js';
import { assertAccessible, setUp } from './support/index.js';
import { gameOfTwo } from './support/tables.js';

const pegs = setUp({ flags: ['--host-grace-ms', '300'] });

test('alone at a paused table, a player is offered a new one first, and passes nobody over unasked', async () => {
  const { ann, bo } = await gameOfTwo(pegs);
  await ann.send({ type: 'pause', on: true });
  bo.close();
  await ann.until(({ table }) => table.seats[1].absent);
  const page = await pegs.open(ann);
  await mouse.press(page, 'Menu', 'End the game early');
  await sees(page, 'This game stays as it is for next time.');
  await assertAccessible(page);
  await mouse.press(page, 'Start a new table');
  await sees(page, 'Play with friends');
  await page.goBack();

  await keyboard.press(page, 'Menu', 'End the game early', 'End this game instead', 'End the game');
  await sees(page, 'Away, and can’t agree to end the game: Bo.');
  assert.equal(ann.view.table.status, 'playing');
  await mouse.press(page, 'End it without them', 'End it without Bo');
  await sees(page.locator('.result'), 'Ann ended the game without Bo');
  assert.doesNotMatch(await page.locator('body').textContent(), /agree/);
  for (const name of ['Watch the replay', 'Review']) {
    await mouse.press(page, name);
    await sees(page.locator('dialog[open]'), 'Ann ended the game without Bo');
    await mouse.press(page, 'Close');
  }
});

test('when the last to answer leaves, one more vote is needed; the only person is not told that others must agree', async () => {
  const { ann, bo } = await gameOfTwo(pegs);
  const page = await pegs.open(ann);
  await ann.send({ type: 'agree_to_end' });
  void bo.send({ type: 'leave' });
  await sees(page, 'Nobody is left to ask.');
  await mouse.press(page, 'End the game');
  await page.getByRole('heading', { name: 'Ann ended the game', exact: true }).waitFor();

  await mouse.press(page, 'Another game!');
  await page.locator('.result').waitFor({ state: 'detached' });
  await mouse.press(page, 'Menu', 'End the game early');
  await sees(page, 'The game ends now, with no winner.');
});

test('at a circle’s paused game a new table opens at once; its history says who ended a game without whom', async () => {
  const circle = await makeCircle(pegs, ['Ann', 'Bo', 'Cy']);
  const ann = await pegs.connect(await circle.as('Ann', '/sit', {}));
  const bo = await pegs.connect(await circle.as('Bo', '/sit', {}));
  await ann.until(({ table }) => Object.keys(table.seats).length === 2);
  await ann.start();
  await ann.send({ type: 'pause', on: true });
  bo.close();
  const page = await circle.open('Ann');
  await mouse.press(page, /^Back to your seat/, 'Menu', 'End the game early', 'Start a new table');
  await showsLobby(page);
  const { tables } = await circle.as('Ann', '/now');
  assert.deepEqual(Object.fromEntries(tables.map(({ code, status }) => [code, status])), {
    [ann.code]: 'playing',
    [codeOf(page)]: 'lobby',
  });

  await ann.send({ type: 'agree_to_end' });
  const claim = await circle.claim('Ann');
  await circle.act('Cy', { type: 'answer_request', request: claim.id, accept: true });
  const provisional = await pegs.open(
    await callApi(pegs, `circles/${circle.code}/sit`, { ...claim, body: { table: ann.code } }),
  );
  await sees(provisional, 'This device is not confirmed yet');
  assert.equal(await named(provisional, 'End it without them').count(), 0);

  await ann.send({ type: 'agree_to_end', without: [bo.view.you.member] });
  await mouse.press(page, 'Circle', 'History');
  await sees(page, 'Ann ended the game without Bo. It counts for nobody.');
});
