import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { codeOf, keyboard, mouse, named, sees, showsGame, showsLobby, touch } from './support/hands.js';
import { assertAccessible, setUp } from './support/index.js';
import { layoutFaults, setTextScale } from './support/layout.js';
import { BINARY, Server } from './support/server.js';
import { openStaged, playCard } from './support/staged.js';
import { holdTimeouts } from './support/steady.js';
import { endByAgreement } from './support/tables.js';

const pegs = setUp();

/** The `Seat` holds the place while a page loads. One test plays quick games and one standard, so they never meet. */
const playNow = async (name, quick) => pegs.connect(await pegs.server.post('/api/play', { name, quick }));

const NEEDS_A_HOST =
  /Table settings|Add a player|Act as host|Add bot|Keep this group|Change seats|another colour|Invite/;

test('strangers see who has come, start with bots, welcome a latecomer and play again, with no host’s tools', async () => {
  const ann = await playNow('Ann', true);
  const page = await pegs.open(ann, touch.pageOptions);
  await sees(page, 'The game starts when four people are here. So far: 1.');
  const bo = await playNow('Bo', true);
  await sees(page.locator('.roster'), 'Bo');
  await assertAccessible(page);
  assert.deepEqual(await layoutFaults(page, '.room-lobby'), []);
  assert.equal(await named(page, NEEDS_A_HOST).count(), 0);
  await touch.press(page, 'Start with bots now');
  await showsGame(page);

  const cy = await playNow('Cy', true);
  const latecomer = await pegs.open(cy);
  const welcome = 'you have taken over a bot’s pegs and cards';
  await sees(latecomer, welcome);
  await keyboard.press(latecomer, 'Got it');
  await latecomer.getByText(welcome).waitFor({ state: 'detached' });
  assert.equal(await page.getByText(welcome).count(), 0);

  await touch.press(page, 'Menu');
  await named(page, 'Players').waitFor();
  assert.equal((await named(page, NEEDS_A_HOST).count()) + (await named(page, 'Pause the game').count()), 0);
  await touch.press(page, 'Players', 'Change: Ann');
  await named(page, 'Change name').waitFor();
  assert.equal(await named(page, NEEDS_A_HOST).count(), 0);
  await touch.press(page, 'Close', 'Close');

  await endByAgreement([ann, bo, cy]);
  await page.locator('.result').waitFor();
  assert.equal(await named(page, NEEDS_A_HOST).count(), 0);
  await touch.press(page, 'Play again');
  await sees(page, 'This table plays the quick game.');
  assert.notEqual(codeOf(page), ann.code);
  await touch.press(page, 'Leave');
  await sees(page, 'Play with friends');
});

test('someone who has lost a seat among strangers is one press from another table, also after a reload', async () => {
  const ann = await playNow('Ann');
  const bo = await playNow('Bo');
  const page = await pegs.open(ann);
  // To the page, this is the same refusal that follows a spell offline.
  await ann.send({ type: 'leave' });
  await sees(page, 'You no longer have a seat at that table.');
  await assertAccessible(page);
  await page.reload();
  const [asked] = await Promise.all([page.waitForRequest(/api\/play$/), mouse.press(page, 'Find me a table')]);
  assert.deepEqual(asked.postDataJSON().avoid, [ann.code]);
  await showsLobby(page);
  assert.notEqual(codeOf(page), ann.code);

  const other = await pegs.open(bo);
  await mouse.press(other, 'Start with bots now');
  await showsGame(other);
  await bo.send({ type: 'leave' });
  await sees(other, 'You no longer have a seat at that table.');
  await mouse.press(other, 'Watch');
  await other.locator('.spectator-panel').waitFor();
});

/** Ann's page at a public table, where Bo is to move and has said something. */
async function openPublicTable() {
  const table = await openStaged(
    pegs,
    { pegs: [[], ['T30']], hands: [[], ['3C'], ['4C']], turn: 1 },
    touch.pageOptions,
  );
  await table.ann.send({ type: 'configure', public: true });
  await table.seats[1].send({ type: 'chat', text: 'Hurry up' });
  await named(table.page, 'Chat 1').waitFor();
  return table;
}

test('a muted player’s lines are hidden and their moves silent, across a reload and until it is undone', async () => {
  const { page, seats } = await openPublicTable();
  await touch.press(page, 'Menu', 'Mute or report', 'Mute: Bo', 'Close');
  await page.reload();
  await named(page, 'Chat').waitFor();
  await holdTimeouts(page);
  await seats[1].send({ type: 'chat', text: 'Still waiting' });
  await seats[2].send({ type: 'chat', text: 'Take your time' });
  await named(page, 'Chat 1').waitFor();
  assert.deepEqual(await page.locator('.chat-bubbles p').allInnerTexts(), [' Cy Take your time']);

  await page.evaluate(() => {
    window.notes = 0;
    OscillatorNode.prototype.start = () => window.notes++;
    OscillatorNode.prototype.stop = () => {};
    Object.defineProperty(BaseAudioContext.prototype, 'state', { get: () => 'running' });
  });
  await touch.press(page, 'Chat 1');
  await playCard(seats[1], '3C');
  await sees(page.locator('#prompt'), 'Cy’s turn');
  assert.equal(await page.evaluate(() => window.notes), 0);
  await playCard(seats[2], '4C');
  await page.waitForFunction(() => window.notes > 0);

  const lines = page.locator('.chat-log .chat-line:visible');
  assert.equal(await lines.count(), 1);
  await touch.press(page, 'Mute or report', 'Unmute: Bo', 'Close');
  assert.equal(await lines.count(), 3);
});

test('a name and a line are reported after a question, and the lines go when the operator removes their speaker', async () => {
  const { page, ann } = await openPublicTable();
  await setTextScale(page, 2);
  await touch.press(page, 'Menu', 'Mute or report');
  await named(page, 'Mute: Bo').waitFor();
  assert.deepEqual([await layoutFaults(page), await named(page, 'Mute: Ann').count()], [[], 0]);
  await assertAccessible(page);
  const { chat, table } = await ann.until((view) => Object.keys(view.chat).length > 0);
  for (const [label, text, body] of [
    ['Report name', 'Bo', { member: table.seats[1].member }],
    ['Report message', 'Hurry up', { line: Number(Object.keys(chat)[0]) }],
  ]) {
    const [answer] = await Promise.all([
      page.waitForResponse(/reports$/),
      touch.press(page, `${label}: ${text}`, 'Send the report'),
    ]);
    assert.deepEqual([answer.status(), answer.request().postDataJSON()], [204, body]);
    await named(page, `Reported: ${text}`).waitFor();
  }

  await touch.press(page, 'Close', 'Chat 1');
  await sees(page.locator('.chat-log'), 'Hurry up');
  const reports = (...args) => promisify(execFile)(BINARY, ['reports', ...args, '--database', pegs.server.database]);
  await reports('remove', (await reports()).stdout.split('\n')[1].split(' ')[0]);
  // The table finds out when it next writes.
  await ann.send({ type: 'chat', text: 'That is better' });
  await page.locator('.chat-log').getByText('Hurry up').waitFor({ state: 'hidden' });
});

test('/tv shows no chat, and a name that the operator removes leaves every screen that is open', async () => {
  const { ann, seats, code, page } = await openStaged(pegs, {
    players: ['Ann', 'Rudename', { bot: 'easy' }, { bot: 'easy' }],
    pegs: [[], ['T30']],
    hands: [[], ['3C']],
    turn: 1,
  });
  const rude = seats[1];
  await ann.send({ type: 'configure', public: true });
  const tv = await pegs.newPage({ screen: 'television' });
  // The result stays up for as long as the test needs it.
  await tv.route('**/api/tv?following=*', (route) => route.abort());
  await tv.route('**/api/tv', async (route) => {
    const { view } = await pegs.connect({ code });
    await route.fulfill({ json: { exhibition: false, view } });
  });
  await tv.goto(`${pegs.server.url}/tv`);
  await showsGame(tv);
  await rude.send({ type: 'chat', text: 'Rude words' });
  await playCard(rude, '3C');
  await tv.locator('.spoken', { hasText: 'Rudename played' }).waitFor({ state: 'attached' });
  assert.doesNotMatch(await tv.locator('body').textContent(), /Rude words|Chat/);

  await pegs.server.post(`/api/tables/${code}/reports`, { member: rude.view.you.member });
  await endByAgreement([ann, rude]);
  await sees(tv.locator('.best-moves'), 'Rudename');
  await mouse.press(page, 'Review');
  await sees(page.locator('.review'), 'Rudename');
  const reports = (...args) => promisify(execFile)(BINARY, ['reports', ...args, '--database', pegs.server.database]);
  const report = (await reports()).stdout.split('\n').find((line) => line.includes('Rudename'));
  await reports('remove', report.split(' ')[0]);
  await ann.send({ type: 'chat', text: 'That is better' });
  for (const screen of [tv, page]) {
    await sees(screen.locator('.best-moves, .review'), /Player \d/);
    await screen.waitForFunction(() => !document.documentElement.outerHTML.includes('Rudename'));
  }
});

test('a server without public play offers no way to make a table public', async (context) => {
  const server = new Server({ flags: ['--no-public-play'] });
  await server.start();
  context.after(() => server.stop());
  const page = await pegs.open(await server.post('/api/tables', { seats: 4, name: 'Ann' }), { origin: server.url });
  await mouse.press(page, 'Table settings');
  await page.getByText('Who can come').click();
  await page.getByRole('group', { name: 'Newcomers' }).waitFor();
  assert.equal(await page.getByRole('group', { name: 'Who can find this table?' }).count(), 0);
});
