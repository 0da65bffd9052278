import assert from 'node:assert/strict';
import { test } from 'node:test';
import { codeOf, keyboard, mouse, named, sees, showsGame, showsLobby, touch } from './support/hands.js';
import { setUp } from './support/index.js';
import { atEverySize, layoutFaults } from './support/layout.js';
import { takeTurn, waitForTurn } from './support/play.js';
import { boxOf } from './support/steady.js';
import { endByAgreement, gameOfTwo } from './support/tables.js';

const pegs = setUp();

for (const { how, pageOptions, press, type } of [touch, keyboard]) {
  test(`a table is made with a name, by ${how}`, async () => {
    const page = await pegs.visit('/', pageOptions);
    await type(page, 'Your name', '  Gülnarə 🌷 ');
    await press(page, '6', 'Make a table');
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

for (const [people, spare, size, teams, seats] of [
  ['2', undefined, 4, 2, [0, 2]],
  ['3', undefined, 6, 3, [0, 3]],
  ['5', 'A bot', 6, undefined, 1],
  ['7', 'I play two colours', 8, undefined, 2],
]) {
  test(`a table for ${people} people is set up the usual way`, async () => {
    const page = await pegs.visit('/');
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
  await mouse.press(page, /^Play against bots/);
  assert.deepEqual(await started(), [4, 2, {}, 'normal']);
  await mouse.press(page, 'Change the game against bots', 'Easy', '6 seats', 'My house rules', 'Start the game');
  assert.deepEqual(await started(), [6, 2, { faces: 'ranked' }, 'easy']);
  await sees(named(page, /^Play against bots/), 'Easy · 6 seats · My house rules');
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
  await mouse.press(page, 'Read the rules');
  await sees(page.getByRole('dialog').getByRole('definition'), /split/i);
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
    [`Meet them at 7, the code is ${code.toLowerCase()}!`, 'Ann’s table'],
    [`Join us: ${pegs.server.url}/t/${code} tonight`, 'Ann’s table'],
  ]) {
    await keyboard.type(page, 'Table code or link', typed);
    await page.keyboard.press('Enter');
    await sees(page, outcome);
    if (codeOf(page)) await page.goBack();
  }
});

test('public tables are listed, open and live apart, and private ones are not', async () => {
  await pegs.createTable({ name: 'Priya' });
  const quiet = await pegs.visit('/');
  await sees(quiet, 'Play with friends');
  assert.equal(await quiet.getByRole('region', { name: /Your tables|Open tables|Games to watch/ }).count(), 0);
  await pegs.createTable({ name: 'Olga', public: true });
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

test('a public table where nobody is connected, or no seat is free, is not listed, and your own opens your seat', async () => {
  (await pegs.createTable({ name: 'Gone', public: true })).close();
  await (await pegs.createTable({ name: 'Full', public: true })).fillWithBots();
  const { bo } = await gameOfTwo(pegs, { name: 'Liv', public: true });
  const page = await pegs.open(bo);
  await mouse.press(page, 'Home');
  const entries = page.locator('.public .entry');
  await sees(entries, 'Your seat');
  await entries.nth(1).waitFor({ state: 'detached' });
  assert.deepEqual(await entries.locator('b').allTextContents(), ['Liv’s table']);
  await entries.click();
  await page.locator('.hand-card').first().waitFor();
});

test('your tables come first: your turn, then other games, then finished ones, and none that you were removed from', async () => {
  const [turn, going, over, removed] = [
    await gameOfTwo(pegs, { name: 'Tia' }),
    await gameOfTwo(pegs, { name: 'Una' }),
    await gameOfTwo(pegs, { name: 'Finn' }),
    await gameOfTwo(pegs, { name: 'Rex' }),
  ];
  await endByAgreement([over.ann, over.bo]);
  const page = await pegs.newPage();
  for (const { code, token } of [turn.ann, going.bo, over.bo, removed.bo]) {
    await page.goto(`${pegs.server.url}/t/${code}#token=${token}`);
    await showsGame(page);
  }
  await page.goto('about:blank');
  await removed.ann.send({ type: 'remove', seat: 1 });
  await page.goto(pegs.server.url);
  await mouse.press(page, 'Show more');
  const yours = page.locator('main > :first-child .entry > span');
  const lines = (await yours.allTextContents()).map((line) => line.split(', ').slice(0, 2).join(', '));
  assert.deepEqual(lines, [
    'Tia’s tableYour turn · Tia, Bo',
    'Una’s tableIn play · Una, Bo',
    'Finn’s tableFinished · Finn, Bo',
  ]);
  await yours.nth(1).click();
  await page.locator('.hand-card').first().waitFor();
  assert.equal(codeOf(page), going.code);
});

test('your tables don’t shift the page when the server answers late', async () => {
  const page = await pegs.open(await pegs.createTable(), touch.pageOptions);
  const asked = new Promise((resolve) => page.route(/\/api\/tables\/\w+$/, resolve));
  await touch.press(page, 'Home');
  const before = await boxOf(named(page, 'Make a table'));
  const { y, height } = await boxOf(page.locator('.invited'));
  assert.ok(y + height <= page.viewportSize().height, 'the code box is still on the first screen');
  await (await asked).continue();
  await sees(page, 'Not started');
  assert.deepEqual(await boxOf(named(page, 'Make a table')), before);
});

test('of many tables the latest two are shown, and the rest on request', async () => {
  const page = await pegs.newPage();
  for (const name of ['Ada', 'Ben', 'Cy']) {
    const { code, token } = await pegs.createTable({ name });
    await page.goto(`${pegs.server.url}/t/${code}#token=${token}`);
    await showsLobby(page);
  }
  await page.goto(pegs.server.url);
  const yours = page.getByRole('region', { name: 'Your tables' });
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
    practice: '{"rules":7,"size":"big"}',
    unanswered: '[null,{"purpose":3}]',
  };
  await page.evaluate(
    (items) => Object.entries(items).forEach(([key, text]) => localStorage.setItem(`pegs.v1.${key}`, text)),
    damage,
  );
  await page.reload();
  await mouse.press(page, /^Play against bots/);
  await showsGame(page);
});

test('on a phone the code box and every way to start a game are in sight without scrolling', async () => {
  for (const locale of ['en', 'az']) {
    const page = await pegs.visit('/', { screen: 'phone', locale });
    for (const part of ['.invited', '[data-key=now]', '[data-key=learn]']) {
      const { y, height } = await boxOf(page.locator(part));
      assert.ok(y + height <= page.viewportSize().height, `${locale}: ${part} ends at ${y + height}`);
    }
  }
});

test('nothing on the front page or a link’s landing page overlaps or is cut off, at any size of screen and text', async () => {
  const { bo, code } = await gameOfTwo(pegs, { name: 'Grandma Josephine', public: true });
  const page = await pegs.open(bo, { locale: 'az' });
  // These lines end in an ellipsis, so that their height is known before the server answers.
  const ignore = '.your-tables .entry > span';
  const fits = (screen) =>
    atEverySize(page, async (size) =>
      assert.deepEqual(await layoutFaults(page, 'body', { ignore }), [], `${screen}, ${size}`),
    );
  await page.goto(`${pegs.server.url}/t/${code}?join`);
  await page.locator('.roster').waitFor();
  await fits('landing');
  await page.locator('[data-key=home]').click();
  await page.locator('[data-key=people-5]').click();
  await page.locator('.public .entry').first().waitFor();
  await page.locator('.tv-panel').scrollIntoViewIfNeeded();
  await page.locator('.tv-panel .board').waitFor();
  await fits('front page');
  await page.locator('[data-key=bot-game]').click();
  await page.locator('dialog .choices').first().waitFor();
  await fits('bots');
});
