import assert from 'node:assert/strict';
import { test } from 'node:test';
import { keyboard, mouse, named, sees, showsLobby, touch } from './support/hands.js';
import { assertAccessible, setUp } from './support/index.js';
import { takeTurn } from './support/play.js';
import { cardsShown, openTogether } from './support/sharing.js';
import { stageTable } from './support/staged.js';
import { heardOf } from './support/tables.js';

const pegs = setUp();

const FOUR = ['Ann', 'Bo', 'Cy', 'Di'];
const handOf = (seat) => seat.view.you.hand.toSorted();
const allPresent = ({ table }) => Object.values(table.seats).every(({ connected }) => connected);

test('a whole table passes one device round, and each sees only their own cards, after asking', async () => {
  const table = await stageTable(pegs, { players: FOUR, pegs: [] });
  const page = await openTogether(pegs, table, touch.pageOptions);
  const witness = await pegs.connect({ code: table.code });
  await witness.until(allPresent);
  await assertAccessible(page);
  for (const [seat, name] of FOUR.entries()) {
    await named(page, `Show ${name}’s cards`).waitFor();
    if (name === 'Cy') await page.reload();
    await named(page, `Show ${name}’s cards`).waitFor();
    assert.deepEqual(await cardsShown(page), []);
    // The focus is on the cover's button, and then on a card.
    await page.keyboard.press('Enter');
    await sees(page.locator('.prompt'), name);
    assert.deepEqual(await cardsShown(page), handOf(await table.connect(seat)));
    await takeTurn(page, { by: 'keyboard' });
  }
  await witness.until(({ game }) => game.turn === 0);
  assert.equal(await page.locator('.spoken p', { hasText: /^Di (played|discarded)/ }).count(), 1);
});

test('a couple’s cards are covered while others play, unless they switch the cover off', async () => {
  const table = await stageTable(pegs, { players: FOUR, pegs: [] });
  const [bo, cy] = [await table.connect(1), await table.connect(2)];
  const page = await openTogether(pegs, { ...table, tokens: [table.tokens[0], table.tokens[2]] });
  await mouse.press(page, 'Show Ann’s cards');
  await takeTurn(page);
  await sees(page, 'The cards are covered.');
  assert.deepEqual(await cardsShown(page), []);

  await mouse.press(page, 'Menu', /^Preferences/);
  await named(page.getByRole('group', { name: 'Cover the cards between turns' }), 'Off').click();
  await page.reload();
  await bo.playUntil(({ game }) => game.turn === 2);
  await sees(page.locator('.game[data-my-turn] .prompt'), 'Cy');
  await cy.until(({ game }) => game.turn === 2);
  assert.deepEqual(await cardsShown(page), handOf(cy));
});

test('people who share a device each chat, vote and leave in their own name', async () => {
  const table = await stageTable(pegs, { players: FOUR, pegs: [] });
  const bo = await table.connect(1);
  const page = await openTogether(pegs, { ...table, tokens: [table.tokens[0], table.tokens[2]] });
  await mouse.press(page, 'Chat', 'Cy', 'Thanks!');
  await bo.until(() => heardOf(bo, 'chat').length > 0);
  assert.equal(heardOf(bo, 'chat')[0].name, 'Cy');

  await bo.send({ type: 'agree_to_end' });
  await sees(page, 'Ann: Bo would like to end this game. Still to answer: Cy, Di.');
  await keyboard.press(page, 'End the game');
  await sees(page, /^Cy: .* would like to end this game. Still to answer: Di./);
  await keyboard.press(page, 'Keep playing');
  await sees(page, 'Cy wants to keep playing.');

  await mouse.press(page, 'Menu', 'Ann', 'Leave the table', 'Leave the table');
  await bo.until(({ table: { seats } }) => seats[0].kind === 'bot');
  await page.reload();
  await mouse.press(page, 'Show Cy’s cards');
  await page.locator('.hand-card').first().waitFor();
  await bo.until(({ table: { seats } }) => seats[2].connected);
});

test('someone whose phone has died joins another’s device once the host agrees, and can part again', async () => {
  const table = await stageTable(pegs, { players: FOUR, pegs: [], turn: 2 });
  const [host, page] = [await pegs.open(table.ticket(0)), await pegs.open(table.ticket(1))];
  await mouse.press(page, 'Menu', 'Add a player on this device', 'Cy plays here too');
  await sees(page, 'Cy: The host has been asked.');
  await sees(host, 'Someone on another device says they are Cy');
  await mouse.press(host, 'Yes, that is Cy');
  await mouse.press(page, 'Show Cy’s cards', 'Menu', 'Stop playing on this device');
  await sees(host, 'Cy is offline.');
  await mouse.press(page, 'Show Bo’s cards');
  assert.deepEqual(await cardsShown(page), handOf(await table.connect(1)));
});

test('a link that opens the one saved seat offers “Not you?”, and a reload does not', async () => {
  const ann = await pegs.createTable();
  const page = await (await pegs.open(ann)).context().newPage();
  await page.goto(`${pegs.server.url}/t/${ann.code}`);
  await sees(page, 'You are playing as Ann.');
  await mouse.press(page, 'Not you?', 'Continue as Ann');
  await showsLobby(page);
  await page.reload();
  await showsLobby(page);
  assert.equal(await named(page, 'Not you?').count(), 0);
});
