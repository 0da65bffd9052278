/** Nobody loses a seat, or gets a second one, on the way to the table. */

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { codeOf, mouse, named, sees, showsGame, showsLobby } from './support/hands.js';
import { setUp } from './support/index.js';
import { gameOfTwo } from './support/tables.js';

const pegs = setUp();

const names = ({ view }) => Object.values(view.table.seats).map(({ name }) => name);
const yourSeat = (page) => page.locator('.roster-seat.yours b').textContent();
const cookieHolds = (page, token) =>
  page.waitForResponse(async (answer) => answer.url().endsWith('/api/device') && (await answer.text()).includes(token));

async function acceptRequest(host) {
  const { table } = await host.until((view) => Object.keys(view.table.requests).length > 0);
  const [[id, request], ...others] = Object.entries(table.requests);
  assert.deepEqual(others, []);
  await host.send({ type: 'answer_request', request: Number(id), accept: true });
  return { kind: request.kind, name: request.name, seat: request.seat };
}

/** The server gets the next POST to this address, and the page never hears its answer. */
function loseAnswer(page, url) {
  return new Promise((resolve) =>
    page.route(
      url,
      async (route) => {
        const answer = await (await route.fetch()).json();
        await route.abort();
        resolve(answer);
      },
      { times: 1 },
    ),
  );
}

test('in a new browser "I am …" comes first, and adds the device to that person', async () => {
  const { ann, bo, code } = await gameOfTwo(pegs);
  const before = names(ann);
  bo.close();
  await ann.until(({ table }) => !table.seats[1].connected);
  const page = await pegs.visit(`/t/${code}`);
  assert.equal(await page.locator('main button').first().textContent(), 'I am Bo');
  await mouse.press(page, 'I am Bo');
  assert.deepEqual(await acceptRequest(ann), { kind: 'device', name: 'Bo', seat: 1 });
  await page.locator('.hand-card').first().waitFor();
  assert.deepEqual(names(ann), before);
  assert.equal((await bo.connect()).view.you.seat, 1);
});

test('someone who types a seated name is asked whether that is them, and gets no twin', async () => {
  const ann = await pegs.createTable();
  await pegs.join(ann.code, 'Bo');
  const page = await pegs.visit(`/t/${ann.code}`);
  await mouse.type(page, 'Your name', ' b\u00adO');
  await mouse.press(page, 'Take a seat');
  await sees(page, 'Bo already has a seat');
  await mouse.press(page, 'I am Bo');
  await acceptRequest(ann);
  assert.equal(await yourSeat(page), 'Bo');
  assert.deepEqual(names(ann), ['Ann', 'Bo']);
});

test('a table’s only person is told that nobody can let them back in, and is offered a new game', async () => {
  const ann = await pegs.createTable();
  await ann.start();
  const watcher = await pegs.connect({ code: ann.code });
  ann.close();
  await watcher.until(({ table }) => !table.seats[0].connected);
  const page = await pegs.visit(`/t/${ann.code}`);
  await sees(page, 'Nobody is at the table just now');
  await mouse.press(page, 'I am Ann');
  await sees(page, 'Nobody can let you in');
  await mouse.press(page, 'Start a new game');
  await sees(page, 'Play with friends');
  assert.deepEqual(watcher.view.table.requests, {});
});

test('a closed table offers no seat, and still lets its players back in', async () => {
  const ann = await pegs.createTable();
  await pegs.join(ann.code, 'Bo');
  await ann.send({ type: 'set_options', closed: true });
  const page = await pegs.visit(`/t/${ann.code}`);
  await sees(page, 'closed this table to newcomers');
  assert.equal(await named(page, /seat|Sit here/i).count(), 0);
  await mouse.press(page, 'I am Bo');
  await acceptRequest(ann);
  assert.equal(await yourSeat(page), 'Bo');
});

test('where people have every seat, one is asked for only by its holder’s name', async () => {
  const ann = await pegs.createTable();
  for (const name of ['Bo', 'Cy', 'Di']) (await pegs.join(ann.code, name)).close();
  const page = await pegs.visit(`/t/${ann.code}`);
  await mouse.type(page, 'Your name', 'Eve');
  await page.keyboard.press('Enter');
  await sees(page, 'Choose the seat you want from the list.');
  assert.equal(await named(page, 'Ask for a seat').count(), 0);
  await mouse.press(page, 'Ask for this seat: Cy');
  assert.deepEqual(await acceptRequest(ann), { kind: 'person', name: 'Eve', seat: 2 });
});

test('a join whose answer is lost gives one seat, also the last one and after a reload', async () => {
  const ann = await pegs.createTable();
  for (const name of ['Bo', 'Cy']) await pegs.join(ann.code, name);
  const page = await pegs.visit(`/t/${ann.code}`);
  await mouse.type(page, 'Your name', 'Di');
  for (let tries = 0; tries < 2; tries++) {
    const lost = loseAnswer(page, /\/join$/);
    await mouse.press(page, 'Take a seat');
    assert.equal((await lost).seat, 3);
    await page.locator('[aria-invalid=true]').waitFor();
  }
  await page.reload();
  await mouse.press(page, 'Take a seat');
  assert.equal(await yourSeat(page), 'Di');
  assert.deepEqual([names(ann), ann.view.table.requests], [['Ann', 'Bo', 'Cy', 'Di'], {}]);
});

test('making a table again after a lost answer opens the same table, and after a good one another', async () => {
  const page = await pegs.visit('/');
  await mouse.press(page, /^Play with friends/);
  await mouse.type(page, 'Your name', 'Ann');
  const lost = loseAnswer(page, /\/api\/tables$/);
  await mouse.press(page, 'Make a table');
  const { code } = await lost;
  await mouse.press(page, 'Make a table');
  await showsLobby(page);
  assert.equal(codeOf(page), code);
  await mouse.press(page, 'Home', /^Play with friends/, 'Make a table');
  await showsLobby(page);
  assert.notEqual(codeOf(page), code);
});

test('seats saved by the first release open, and outlast the clearing of all that a script can write', async () => {
  const [{ bo }, lobby] = [await gameOfTwo(pegs), await pegs.createTable({ name: 'Una' })];
  const first = await pegs.visit('/healthz');
  await first.evaluate(
    (items) => Object.entries(items).forEach(([key, value]) => localStorage.setItem(key, JSON.stringify(value))),
    {
      'pegs.v1.seats': [
        { code: bo.code, token: bo.token, seat: 1, name: 'Bo' },
        { code: lobby.code, token: lobby.token, seat: 0, name: 'Una' },
      ],
      'pegs.v1.house': { rules: { teams: 3 }, size: 6 },
    },
  );
  await Promise.all([cookieHolds(first, bo.token), first.goto(pegs.server.url)]);
  await sees(first, 'Una’s table');
  await mouse.press(first, /^Play with friends/);
  assert.equal(await named(first, '6').getAttribute('aria-pressed'), 'true');
  assert.equal(await first.evaluate(() => document.cookie), '');

  const afterClearing = async (path) => {
    await first.evaluate(() => localStorage.clear());
    const page = await first.context().newPage();
    await page.goto(pegs.server.url + path);
    return page;
  };
  const front = await afterClearing('/');
  await sees(front.getByRole('region', { name: 'Your games' }), 'Una’s table');
  const table = await afterClearing(`/t/${bo.code}`);
  await showsGame(table);
  const hand = await table.locator('.hand-card').evaluateAll((cards) => cards.map((card) => card.dataset.card));
  assert.deepEqual(hand.sort(), bo.view.you.hand.toSorted());
});

test('a link opened where one seat is saved offers "Not you?", and the two may then share the device', async () => {
  const ann = await pegs.createTable();
  const page = await pegs.open(
    await pegs.server.post(`/api/tables/${ann.code}/join`, { name: 'Bo' }).then((bo) => ({ ...bo, code: ann.code })),
  );
  const later = await page.context().newPage();
  await page.close();
  await later.goto(`${pegs.server.url}/t/${ann.code}`);
  await mouse.press(later, 'Not you?');
  await sees(later, 'Continue as Bo');
  await ann.until(({ table }) => !table.seats[1].connected);
  await mouse.type(later, 'Your name', 'Cy');
  await mouse.press(later, 'Yes, we take turns', 'Take a seat');
  await ann.until(({ table }) => table.seats[1].connected && table.seats[2]?.connected);
});
