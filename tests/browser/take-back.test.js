import assert from 'node:assert/strict';
import { test } from 'node:test';
import { mouse, named, sees } from './support/hands.js';
import { setUp } from './support/index.js';
import { takeTurn } from './support/play.js';
import { cardsShown } from './support/sharing.js';
import { stageTable } from './support/staged.js';

const pegs = setUp();

const BOT = { bot: 'easy' };

test('against bots a move is taken back at once, with their replies, until the host switches that off', async () => {
  const table = await stageTable(pegs, { players: ['Ann', BOT, BOT, BOT], pegs: [] });
  const [ann, page] = [await table.connect(0), await pegs.open(table.ticket(0))];
  const { game, you } = ann.view;
  assert.equal(await named(page, 'Take back').count(), 0);
  await takeTurn(page);
  await page.locator('.game[data-my-turn]').waitFor();
  await mouse.press(page, 'Take back');
  await sees(page, 'Ann took a move back.');
  assert.deepEqual(await cardsShown(page), you.hand.toSorted());
  await ann.send({ type: 'ping' });
  assert.deepEqual(ann.view.game.pegs, game.pegs);

  await takeTurn(page);
  await named(page, 'Take back').waitFor();
  await mouse.press(page, 'Menu', 'Table settings', 'Fast');
  await named(page.getByRole('group', { name: 'Taking a move back' }), 'Off').click();
  await ann.until(({ table: { pace, take_backs: allowed } }) => pace === 'fast' && !allowed);
  await page.locator('.bar [data-key=take_back]').waitFor({ state: 'detached' });
});

test('an opponent is told of a new card and may refuse, and the asker may withdraw', async () => {
  const table = await stageTable(pegs, { players: ['Ann', 'Bo', BOT, BOT], rules: { draw: 'after' }, pegs: [] });
  const [ann, bo] = [await pegs.open(table.ticket(0)), await pegs.open(table.ticket(1))];
  await takeTurn(ann);
  await mouse.press(ann, 'Take back');
  await sees(ann, 'Asking Bo to let you take your move back.');
  await sees(bo, 'Ann asks to take back their last move. They have since seen a new card.');
  await mouse.press(ann, 'Never mind');
  await sees(bo, 'Ann no longer asks to take a move back.');
  await bo.locator('.banner').first().waitFor({ state: 'detached' });
  await mouse.press(ann, 'Take back');
  await mouse.press(bo, 'No');
  await sees(ann, 'Bo said to let the move stand.');
  await mouse.press(ann, 'Take back');
  await sees(bo, 'Ann asks to take back');
  assert.ok((await takeTurn(bo)) > 0);
  await sees(ann, 'Bo has played on, so it is too late for a take-back.');
});

test('the asker hears that an opponent has stepped away, and hears an answer that came while they were offline', async () => {
  const table = await stageTable(pegs, { players: ['Ann', 'Bo', BOT, BOT], pegs: [] });
  const [ann, bo, page] = [await table.connect(0), await table.connect(1), await pegs.newPage()];
  const line = { isCut: false };
  await page.routeWebSocket(/\/ws/, (socket) => {
    line.socket = socket;
    socket.connectToServer().onMessage((message) => line.isCut || socket.send(message));
  });
  await page.goto(`${pegs.server.url}/t/${table.code}#token=${ann.token}`);
  await takeTurn(page);
  await mouse.press(page, 'Take back');
  await sees(page, 'Asking Bo');
  line.isCut = true;
  await bo.send({ type: 'answer_take_back', accept: false });
  await ann.until((view) => !view.table.take_back);
  await line.socket.close();
  line.isCut = false;
  await sees(page, 'Bo said to let the move stand.');

  await mouse.press(page, 'Take back');
  await sees(page, 'Asking Bo');
  await ann.send({ type: 'stand_in', seat: 1, on: true });
  await sees(page, 'No opponent is here to allow it, so Ann’s move stands.');
});
