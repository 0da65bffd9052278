import assert from 'node:assert/strict';
import { test } from 'node:test';
import { makeCircle, wake } from './support/circles.js';
import { keyboard, mouse, named, sees, showsGame, showsLobby } from './support/hands.js';
import { setUp } from './support/index.js';
import { stageTable } from './support/staged.js';
import { endByAgreement } from './support/tables.js';

const pegs = setUp({ flags: ['--host-grace-ms', '300'] });

const BOT = { bot: 'easy' };
const THREE = ['Ann', 'Bo', 'Cy', BOT];

test('with the host’s tab unattended, any player seats a stand-in for someone offline, and then for the host', async () => {
  const table = await stageTable(pegs, { players: THREE, pegs: [], turn: 2 });
  const ann = await table.connect(0);
  const page = await pegs.open(table.ticket(1));
  await sees(page, 'Cy is offline.');
  await mouse.press(page, 'Let a bot stand in');
  await sees(page, 'Ann has not moved for a while.');
  await mouse.press(page, 'Let a bot stand in');
  await page.locator('.game[data-my-turn]').waitFor();
  await ann.until(({ table: { seats } }) => seats[0].stand_in && seats[2].stand_in);
});

test('a guest acts as deputy for an idle host and starts the game, and the host takes the role back', async () => {
  const ann = await pegs.createTable();
  const bo = await pegs.join(ann.code, 'Bo');
  await ann.fillWithBots();
  const [host, page] = [await pegs.open(ann), await pegs.open(bo)];
  await sees(page, 'The table is waiting for Ann, the host.');
  await mouse.press(page, 'Act as host', 'Start the game');
  await showsGame(page);
  await sees(host, 'Bo is acting as host for you.');
  await mouse.press(host, 'Be host again');
  await sees(page, 'Ann is the host again.');
});

test('a vote to end names who is missing, and passes over someone offline only in a further step that names them', async () => {
  const table = await stageTable(pegs, { players: THREE, pegs: [], turn: 1 });
  const [ann, cy] = [await table.connect(0), await table.connect(2)];
  const page = await pegs.open(table.ticket(1));
  await cy.send({ type: 'stand_in', seat: 2, on: true });
  await mouse.press(page, 'Menu', 'End the game early', 'End the game');
  await sees(page, 'To end the game, Ann, Cy must agree.');
  await ann.send({ type: 'agree_to_end' });
  await sees(page, 'To end the game, Cy must agree.');
  cy.close();
  await sees(page, 'Away, and can’t agree to end the game: Cy.');
  assert.equal(ann.view.table.status, 'playing');
  await mouse.press(page, 'End it without them', 'End it without Cy');
  await sees(page.locator('.result'), 'Bo ended the game without Cy');
});

test('whoever deals again has their seat back from the bot, and the others are asked', async () => {
  const table = await stageTable(pegs, { players: THREE, pegs: [], turn: 2 });
  const [ann, bo, cy] = [await table.connect(0), await table.connect(1), await table.connect(2)];
  for (const [seat, person] of [ann, bo].entries()) await person.send({ type: 'stand_in', seat, on: true });
  const [host, guest] = [await pegs.open(ann), await pegs.open(bo)];
  await endByAgreement([ann, bo, cy]);
  await mouse.press(host, 'Deal now');
  await cy.until(({ table: { games, seats } }) => games === 2 && !seats[0].stand_in && seats[1].stand_in);
  await sees(guest, 'Will you play this game yourself?');
  await mouse.press(guest, 'Let the bot play', 'I’m back');
  await cy.until(({ table: { seats } }) => !seats[1].stand_in);
});

test('after Resume the focus is on the cards', async () => {
  const table = await stageTable(pegs, { players: ['Ann', BOT, BOT, BOT], pegs: [] });
  const page = await pegs.open(table.ticket(0));
  await keyboard.press(page, 'Menu', 'Pause the game', 'Resume');
  await page.locator('.hand-card:focus').waitFor();
  assert.equal(await named(page, 'Resume').count(), 0);
});

test('a member who was confirmed after she sat down has a host’s powers as soon as the role comes to her', async () => {
  const circle = await makeCircle(pegs, ['Ann']);
  const ann = await pegs.connect(await circle.as('Ann', '/sit', {}));
  const ida = await pegs.visit(`/c/${circle.code}`);
  await mouse.type(ida, 'Your name', 'Ida');
  await mouse.press(ida, 'Join the circle', /^Sit down at the table/);
  await showsLobby(ida);
  const { id } = (await circle.as('Ann')).members.find(({ name }) => name === 'Ida');
  await circle.act('Ann', { type: 'confirm_member', member: id, accept: true });
  // This banner shows that her page has looked the circle up since.
  await circle.claim('Ann');
  await wake(ida);
  await mouse.press(ida, 'No');
  await named(ida, 'No').waitFor({ state: 'detached' });

  ann.close();
  await mouse.press(await pegs.visit(`/t/${ann.code}`), 'I am Ann');
  await named(ida, 'Yes, that is Ann').waitFor();
});
