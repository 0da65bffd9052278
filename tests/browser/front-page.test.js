import assert from 'node:assert/strict';
import { test } from 'node:test';
import { codeOf, keyboard, mouse, named, sees, showsGame, showsLobby, touch } from './support/hands.js';
import { setUp } from './support/index.js';
import { takeTurn, waitForTurn } from './support/play.js';
import { endByAgreement, gameOfTwo } from './support/tables.js';

const pegs = setUp();

for (const { how, pageOptions, press, type } of [touch, keyboard]) {
  test(`a table is made with a name, by ${how}`, async () => {
    const page = await pegs.visit('/', pageOptions);
    await type(page, 'Your name', '  Gülnarə 🌷 ');
    await press(page, '6 players', 'Make a table');
    await showsLobby(page);
    const { table } = (await pegs.connect({ code: codeOf(page) })).view;
    assert.deepEqual([table.size, table.seats[0].name, table.public], [6, 'Gülnarə 🌷', false]);
  });

  test(`a game against bots is one press away, by ${how}`, async () => {
    const page = await pegs.visit('/', pageOptions);
    await press(page, /^Play against bots/);
    await showsGame(page);
    const { table } = (await pegs.connect({ code: codeOf(page) })).view;
    assert.deepEqual(
      Object.values(table.seats).map(({ kind }) => kind),
      ['human', 'bot', 'bot', 'bot'],
    );
  });
}

test('learning to play is a short game with the guide on, also for someone who has played', async () => {
  const page = await pegs.visit('/');
  await mouse.press(page, /^Learn to play/);
  // The dealer is random, and no lesson shows while the player is asked to cut.
  await waitForTurn(page);
  if ((await page.locator('.game').getAttribute('data-phase')) === 'cut') await takeTurn(page);
  await page.locator('.lesson').waitFor();
  const { presets } = await (await fetch(`${pegs.server.url}/api/config`)).json();
  assert.deepEqual((await pegs.connect({ code: codeOf(page) })).view.table.rules, presets.quick);
});

test('an empty or overlong name is explained at the field', async () => {
  const page = await pegs.visit('/');
  await mouse.press(page, 'Make a table');
  await sees(page.getByRole('alert'), 'Please type your name first.');
  await mouse.type(page, 'Your name', 'x'.repeat(99));
  await mouse.press(page, 'Make a table');
  await sees(page.getByRole('alert'), /too long\. It can have up to \d+ letters/);
});

test('a code is accepted as it was heard or as a pasted link, and a wrong one is explained', async () => {
  const { code } = await pegs.createTable();
  const page = await pegs.visit('/');
  const mistyped = code.slice(0, 7) + (code.endsWith('7') ? '3' : '7');
  for (const [typed, outcome] of [
    ['hello', 'has 8 letters and digits'],
    [mistyped, 'no table with that code'],
    [` ${code.slice(0, 4)}-${code.slice(4)}`.toLowerCase(), 'Ann’s table'],
    [`Join us: ${pegs.server.url}/t/${code} tonight`, 'Ann’s table'],
  ]) {
    await keyboard.type(page, 'Table code or link', typed);
    await page.keyboard.press('Enter');
    await sees(page, outcome);
    if (codeOf(page)) await page.goBack();
  }
});

test('public tables are listed, open and live apart, and private ones are not', async () => {
  await pegs.createTable({ name: 'Olga', public: true });
  await pegs.createTable({ name: 'Priya' });
  await gameOfTwo(pegs, { name: 'Liv', public: true });
  const page = await pegs.visit('/', touch.pageOptions);
  const list = (name) => page.getByRole('region', { name }).getByRole('listitem');
  await sees(list('Open tables'), '3 seats free');
  await sees(list('Games to watch'), 'Liv’s table');
  assert.deepEqual(await page.locator('.entry b').allTextContents(), ['Olga’s table', 'Liv’s table']);
  await touch.press(page, /Liv’s table/);
  await showsGame(page);
  assert.equal(await page.locator('.hand-card').count(), 0);
});

test('the front page leads back to unfinished tables, and leaves out finished ones', async () => {
  const going = await gameOfTwo(pegs, { name: 'Una' });
  const over = await gameOfTwo(pegs, { name: 'Finn' });
  await endByAgreement([over.ann, over.bo]);
  const page = await pegs.open(going.bo);
  await page.goto(`${pegs.server.url}/t/${over.code}#token=${over.bo.token}`);
  await showsGame(page);
  await mouse.press(page, 'Home');
  const yours = named(page.getByRole('region', { name: 'Your unfinished tables' }), /Go back/);
  assert.match(await yours.textContent(), /^Una’s tableIn play · Una, Bo, /);
  await yours.click();
  await page.locator('.hand-card').first().waitFor();
  assert.equal(codeOf(page), going.code);
});

test('of many unfinished tables the latest two are shown, and the rest on request', async () => {
  const page = await pegs.newPage();
  for (const name of ['Ada', 'Ben', 'Cy']) {
    const { code, token } = await pegs.createTable({ name });
    await page.goto(`${pegs.server.url}/t/${code}#token=${token}`);
    await showsLobby(page);
  }
  await page.goto(pegs.server.url);
  const yours = page.getByRole('region', { name: 'Your unfinished tables' });
  await sees(yours, 'Show more');
  assert.deepEqual(await yours.locator('b').allTextContents(), ['Cy’s table', 'Ben’s table']);
  await named(yours, 'Show more').press('Enter');
  assert.equal(await yours.locator('.entry').count(), 3);
  assert.equal(await yours.locator(':focus b').textContent(), 'Ada’s table');
});

test('the language follows the browser, and a choice of another is kept', async () => {
  const page = await pegs.visit('/', { locale: 'az-AZ' });
  await sees(page, 'süni intellekt modeli ilə tərcümə');
  assert.equal(await page.getAttribute('html', 'lang'), 'az');
  await mouse.press(page, 'English');
  await sees(page, 'Play with friends');
  await page.reload();
  await sees(page, 'Play with friends');
  assert.equal(await page.getAttribute('html', 'lang'), 'en');
});

test('light or dark follows the system until one is chosen', async () => {
  const page = await pegs.visit('/', { colorScheme: 'dark' });
  await page.locator('html[data-theme=dark]').waitFor();
  await mouse.press(page, 'Light');
  await page.reload();
  await sees(page, 'Play with friends');
  assert.equal(await page.getAttribute('html', 'data-theme'), 'light');
});

test('damaged storage does not stop the page', async () => {
  const page = await pegs.visit('/');
  const damage = {
    seats: '[null,7,{"code":1}]',
    house: '{"rules":{"faces":"round"},"size":5}',
    name: '{',
    language: '"constructor"',
    level: '[]',
  };
  await page.evaluate(
    (items) => Object.entries(items).forEach(([key, text]) => localStorage.setItem(`pegs.v1.${key}`, text)),
    damage,
  );
  await page.reload();
  await mouse.press(page, /^Play against bots/);
  await showsGame(page);
});

test('on a phone every way to start a game is in sight without scrolling', async () => {
  for (const locale of ['en', 'az']) {
    const page = await pegs.visit('/', { screen: 'phone', locale });
    const { y, height } = await page.locator('[data-key=learn]').boundingBox();
    assert.ok(y + height <= page.viewportSize().height, locale);
  }
});
