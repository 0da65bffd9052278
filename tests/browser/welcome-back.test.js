import assert from 'node:assert/strict';
import { test } from 'node:test';
import { makeCircle, showsCircle } from './support/circles.js';
import { codeOf, mouse, named, sees, showsGame, showsLobby, touch } from './support/hands.js';
import { setUp } from './support/index.js';
import { stageAndConnect } from './support/staged.js';
import { boxOf } from './support/steady.js';
import { endByAgreement, gameOfTwo } from './support/tables.js';

const pegs = setUp();

/** Saves these seats in the page's browser. */
async function sitAt(page, ...seats) {
  for (const { code, token } of seats) {
    await page.goto(`${pegs.server.url}/t/${code}#token=${token}`);
    await page.locator('.room[data-screen]').waitFor();
    await page.goto('about:blank');
  }
}

const linesOf = async (locator) => (await locator.allInnerTexts()).map((text) => text.split(/\s*\n/));

test('the one large button is for the game where it is your turn, finished games come last, and a lost seat is not listed', async () => {
  const [turn, going, over, removed] = await Promise.all(
    ['Tia', 'Una', 'Finn', 'Rex'].map((name) => gameOfTwo(pegs, { name })),
  );
  await endByAgreement([over.ann, over.bo]);
  const page = await pegs.newPage();
  await sitAt(page, turn.ann, going.bo, over.bo, removed.bo);
  await removed.ann.send({ type: 'remove', seat: 1 });
  await page.goto(pegs.server.url);
  await sees(page.locator('.primary'), 'Your turn');
  assert.deepEqual(await page.locator('.primary b').allInnerTexts(), ['Tia’s table: go back']);
  assert.deepEqual(await page.locator('.entry b').allInnerTexts(), ['Una’s table', 'Finn’s table']);
  await mouse.press(page, /^Una’s table/);
  await page.locator('.hand-card').first().waitFor();
  assert.equal(codeOf(page), going.code);
});

test('a game shows its date, its players and how it stands for your team', async () => {
  const { seats } = await stageAndConnect(pegs, { turn: 2, pegs: [['H5', 'H4'], ['T30']] });
  const [first, second] = seats[0].view.game.progress;
  assert.ok(first > second);
  for (const [seated, stands] of [
    [[0], `Ahead, ${first}% to ${second}%`],
    [[1], `Behind, ${second}% to ${first}%`],
    [[0, 1], 'In play'],
  ]) {
    const page = await pegs.newPage();
    await sitAt(page, ...seated.map((seat) => seats[seat]));
    await page.goto(pegs.server.url);
    await sees(page, stands);
    const players = 'Ann, Bo, Cy, Dilarə';
    assert.deepEqual(await linesOf(page.locator('.lead small')), [[`Today · ${players}`, stands]]);

    const weekLater = new Date(Date.now() + 7 * 24 * 60 * 60 * 1000);
    await page.clock.setFixedTime(weekLater);
    await page.reload();
    await sees(page.locator('.lead'), /[A-Z][a-z]{2} \d+, \d{4} · Ann/);
  }
});

test('a member’s large button seats them at the circle’s table, and Back doesn’t seat them again', async () => {
  const circle = await makeCircle(pegs, ['Ann', 'Bo']);
  const page = await circle.open('Bo', touch.pageOptions);
  await sitAt(page, await pegs.createTable());
  await page.goto(pegs.server.url);
  await touch.press(page, /^Sundays: sit down/);
  await showsLobby(page);
  const { tables } = await circle.as('Ann', '/now');
  assert.deepEqual(
    tables.map(({ code, players }) => [code, players.map(({ name }) => name)]),
    [[codeOf(page), ['Bo']]],
  );
  await page.goBack();
  await showsCircle(page);
  await page.reload();
  await named(page, /^Back to your seat/).waitFor();
});

test('on a device that two members share, it first asks who is playing', async () => {
  const circle = await makeCircle(pegs, ['Ann', 'Bo']);
  const page = await circle.open('Bo');
  await page.goto('about:blank');
  await page.goto(pegs.server.url + (await circle.privateLink('Ann')));
  await showsCircle(page);
  await mouse.press(page, 'Front page', /^Sundays: sit down/, 'Bo');
  await named(page, /as Bo/).waitFor();
  assert.deepEqual((await circle.as('Ann', '/now')).tables, []);
});

test('a game that others are playing tonight comes before the circle', async () => {
  const page = await (await makeCircle(pegs, ['Bo'])).open('Bo');
  await sitAt(page, (await gameOfTwo(pegs)).bo);
  await page.goto(pegs.server.url);
  await mouse.press(page, /^Ann’s table: go back/);
  await showsGame(page);
});

test('the page doesn’t shift when the server answers late', async () => {
  const page = await pegs.open(await pegs.createTable(), touch.pageOptions);
  const asked = new Promise((resolve) => page.route(/\/api\/tables\/\w+$/, resolve));
  await touch.press(page, 'Home');
  const before = await boxOf(named(page, /^Play with friends/));
  await (await asked).continue();
  await sees(page, 'Not started');
  assert.deepEqual(await boxOf(named(page, /^Play with friends/)), before);
});

test('of many games the latest are shown, and the rest on request', async () => {
  const page = await pegs.newPage();
  await sitAt(page, ...(await Promise.all(['Ada', 'Ben', 'Cy', 'Di'].map((name) => pegs.createTable({ name })))));
  await page.goto(pegs.server.url);
  const yours = page.getByRole('region', { name: 'Your games' });
  await sees(yours, 'Cy’s table');
  assert.deepEqual(await yours.locator('b').allInnerTexts(), ['Di’s table: go back', 'Cy’s table', 'Ben’s table']);
  await named(yours, 'Show more').press('Enter');
  assert.equal(await yours.locator(':focus b').textContent(), 'Ada’s table');
});
