import assert from 'node:assert/strict';
import { test } from 'node:test';
import { callApi } from './support/circles.js';
import { codeOf, keyboard, mouse, sees, showsGame, showsLobby, touch } from './support/hands.js';
import { setUp } from './support/index.js';
import { atEverySize, layoutFaults } from './support/layout.js';
import { takeTurn, waitForTurn } from './support/play.js';
import { boxOf } from './support/steady.js';
import { gameOfTwo } from './support/tables.js';

const pegs = setUp();

for (const { how, pageOptions, press, type } of [touch, keyboard]) {
  test(`a table is made with a name, by ${how}`, async () => {
    const page = await pegs.visit('/', pageOptions);
    await press(page, /^Play with friends/);
    await type(page, 'Your name', '  Gülnarə 🌷 ');
    await press(page, '6', 'Make a table');
    await showsLobby(page);
    const { table } = (await pegs.connect({ code: codeOf(page) })).view;
    assert.deepEqual([table.size, table.seats[0].name, table.public], [6, 'Gülnarə 🌷', false]);
  });

  test(`a game against bots needs no name, by ${how}`, async () => {
    const page = await pegs.visit('/', pageOptions);
    await press(page, /^Play alone/, 'Play against bots');
    await showsGame(page);
    const { table } = (await pegs.connect({ code: codeOf(page) })).view;
    assert.deepEqual(
      Object.values(table.seats).map(({ kind }) => kind),
      ['human', 'bot', 'bot', 'bot'],
    );
  });
}

for (const [people, spare, size, teams, seats] of [
  ['2', undefined, 4, 2, [0, 2]],
  ['3', undefined, 6, 3, [0, 3]],
  ['5', 'A bot', 6, undefined, 1],
  ['7', 'I play two colours', 8, undefined, 2],
]) {
  test(`a table for ${people} people is set up the usual way`, async () => {
    const page = await pegs.visit('/');
    await mouse.press(page, /^Play with friends/);
    await mouse.type(page, 'Your name', 'Ann');
    await mouse.press(page, ...[people, spare, 'Make a table'].filter(Boolean));
    await showsLobby(page);
    const { table } = (await pegs.connect({ code: codeOf(page) })).view;
    const anns = Object.keys(table.seats).filter((seat) => table.seats[seat].name === 'Ann');
    assert.equal(table.size, size);
    if (teams) return assert.deepEqual([table.teams, anns.map(Number)], [teams, seats]);
    assert.deepEqual([anns.length, Object.keys(table.seats).length], [seats, 2]);
  });
}

test('a game against bots takes no remembered rules unasked, always has a partner, and can be changed', async () => {
  const page = await pegs.visit('/');
  await page.evaluate(() => localStorage.setItem('pegs.v1.house', '{"rules":{"teams":4,"faces":"ranked"},"size":4}'));
  const started = async () => {
    await showsGame(page);
    const { size, teams, rules, seats } = (await pegs.connect({ code: codeOf(page) })).view.table;
    await mouse.press(page, 'Home');
    return [size, teams, rules, seats[1].level];
  };
  await mouse.press(page, /^Play alone/, 'Play against bots');
  assert.deepEqual(await started(), [4, 2, {}, 'normal']);
  await mouse.press(page, /^Play alone/, 'Easy', '6 seats', 'My house rules', 'Play against bots');
  assert.deepEqual(await started(), [6, 2, { faces: 'ranked' }, 'easy']);
  await mouse.press(page, /^Play alone/);
  await sees(page, 'Easy · 6 seats · My house rules');
});

test('a browser that is too old gets a plain message in place of the page', async () => {
  const page = await pegs.newPage();
  await page.addInitScript(() => delete window.HTMLDialogElement);
  await page.goto(pegs.server.url);
  await sees(page, 'This browser is too old');
  assert.equal(await page.locator('button').count(), 0);
});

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

test('the rules can be read before there is a table', async () => {
  const page = await pegs.visit('/');
  await mouse.press(page, 'Rules');
  await sees(page.getByRole('dialog').getByRole('definition'), /split/i);
});

test('an empty or overlong name is explained at the field', async () => {
  const page = await pegs.visit('/');
  await mouse.press(page, /^Play with friends/, 'Make a table');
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
    [` ${code.slice(0, 4)}-${code.slice(4)}`.toLowerCase(), 'Ann invites you'],
    [`Meet them at 7, the code is ${code.toLowerCase()}!`, 'Ann invites you'],
    [`Join us: ${pegs.server.url}/t/${code} tonight`, 'Ann invites you'],
  ]) {
    await keyboard.type(page, 'Table code or link', typed);
    await page.keyboard.press('Enter');
    await sees(page, outcome);
    if (codeOf(page)) await page.goBack();
  }
});

test('public tables are listed, open and live apart, and private ones are not', async () => {
  await pegs.createTable({ name: 'Priya' });
  await pegs.createTable({ name: 'Olga', public: true });
  await gameOfTwo(pegs, { name: 'Liv', public: true });
  const page = await pegs.visit('/', touch.pageOptions);
  const list = (name) => page.getByRole('region', { name }).getByRole('listitem');
  await touch.press(page, /^Play alone/);
  await sees(list('Open tables'), '3 seats free');
  assert.deepEqual(await page.locator('.entry b').allTextContents(), ['Olga’s table']);
  await touch.press(page, 'Close', 'Watch');
  await sees(list('Games to watch'), 'Liv’s table');
  assert.deepEqual(await page.locator('.entry b').allTextContents(), ['Liv’s table']);
  await touch.press(page, /Liv’s table/);
  await showsGame(page);
  assert.equal(await page.locator('.hand-card').count(), 0);
});

test('a public table where nobody is connected, or no seat is free, is not listed, and your own opens your seat', async () => {
  (await pegs.createTable({ name: 'Gone', public: true })).close();
  await (await pegs.createTable({ name: 'Full', public: true })).fillWithBots();
  const { bo } = await gameOfTwo(pegs, { name: 'Liv', public: true });
  const page = await pegs.open(bo);
  await mouse.press(page, 'Home');
  const { tables } = await callApi(pegs, 'tables?status=lobby&active=true');
  assert.deepEqual(tables, []);
  await mouse.press(page, 'Watch');
  const entries = page.locator('.public .entry');
  await sees(entries, 'Your seat');
  await entries.nth(1).waitFor({ state: 'detached' });
  assert.deepEqual(await entries.locator('b').allTextContents(), ['Liv’s table']);
  await entries.click();
  await page.locator('.hand-card').first().waitFor();
});

test('the language follows the browser, and a choice of another is kept', async () => {
  const page = await pegs.visit('/', { locale: 'az-AZ' });
  await mouse.press(page, 'Seçimlər');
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
  await mouse.press(page, 'Preferences', 'Light');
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
    practice: '{"rules":7,"size":"big"}',
    unanswered: '[null,{"purpose":3}]',
  };
  await page.evaluate(
    (items) => Object.entries(items).forEach(([key, text]) => localStorage.setItem(`pegs.v1.${key}`, text)),
    damage,
  );
  await page.reload();
  await mouse.press(page, /^Play alone/, 'Play against bots');
  await showsGame(page);
});

test('on a phone the code box and every way to start a game are in sight without scrolling', async () => {
  for (const locale of ['en', 'az']) {
    const page = await pegs.visit('/', { screen: 'phone', locale });
    for (const part of ['.ways', '.page-links']) {
      const { y, height } = await boxOf(page.locator(part));
      assert.ok(y + height <= page.viewportSize().height, `${locale}: ${part} ends at ${y + height}`);
    }
  }
});

test('nothing on the front page or a link’s landing page overlaps or is cut off, at any size of screen and text', async () => {
  const { bo, code } = await gameOfTwo(pegs, { name: 'Grandma Josephine', public: true });
  const page = await pegs.open(bo, { locale: 'az' });
  const fits = (screen) =>
    atEverySize(page, async (size) => assert.deepEqual(await layoutFaults(page), [], `${screen}, ${size}`));
  await page.goto(`${pegs.server.url}/t/${code}?join`);
  await page.locator('[data-key=who]').click();
  await fits('landing');
  await page.locator('[data-key=home]').click();
  await page.locator('.lead').waitFor();
  await fits('front page');
  for (const keys of [
    ['friends', 'people-5'],
    ['alone', 'bot-game'],
    ['watch', 'pause'],
  ]) {
    for (const key of keys) await page.locator(`[data-key=${key}]`).click();
    await fits(keys[0]);
    await page.keyboard.press('Escape');
  }
});
