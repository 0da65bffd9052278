import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAccessible, SCREENS, setUp } from './support/index.js';
import { crowded, openStaged, stagedView } from './support/staged.js';

const pegs = setUp();
const HAND = ['KS', '7H', '9D', '2C', '8S', 'JOKER'];
const busyTable = (size, options) =>
  openStaged(
    pegs,
    stagedView({ size, pegs: crowded(size), hand: HAND, rules: { nine: 'may_split', two: 'may_swap' } }),
    options,
  );

/** What scrolls, is cut off, is too small for a finger or lies over another control. */
const layoutFaults = (page) =>
  page.evaluate(async () => {
    await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
    const boxes = (selector) =>
      [...document.querySelectorAll(selector)]
        .filter((element) => element.checkVisibility())
        .map((element) => ({
          name: `${element.className} ${element.textContent.slice(0, 20)}`,
          ...element.getBoundingClientRect().toJSON(),
        }));
    const controls = boxes('.game button');
    const overlap = (a, b) =>
      Math.min(a.right, b.right) - Math.max(a.left, b.left) > 0.5 &&
      Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 0.5;
    const outside = (box) =>
      box.left < -0.5 || box.top < -0.5 || box.right > innerWidth + 0.5 || box.bottom > innerHeight + 0.5;
    const scrolls = (element) =>
      element.scrollHeight > element.clientHeight + 1 || element.scrollWidth > element.clientWidth + 1;
    return [
      ...[...document.querySelectorAll('html, .game-frame, .tray')]
        .filter(scrolls)
        .map((element) => `${element.className} scrolls`),
      ...[...controls, ...boxes('.stage:not(.zoomed) .board')].filter(outside).map(({ name }) => `${name} is cut off`),
      ...controls.filter(({ width, height }) => Math.min(width, height) < 44).map(({ name }) => `${name} is small`),
      ...controls.flatMap((a, i) =>
        controls
          .slice(0, i)
          .filter((b) => overlap(a, b))
          .map((b) => `${a.name} overlaps ${b.name}`),
      ),
    ];
  });

const activate = (page, selector) => page.locator(selector).first().dispatchEvent('click');

for (const size of [4, 6, 8]) {
  test(`at ${size} seats the board, the hand and every choice fit each screen, 44 px apiece and apart`, async () => {
    const { page } = await busyTable(size);
    const steps = [
      '[data-card="9D"]',
      '.marker',
      '.chip',
      '[data-card=JOKER]',
      '.marker',
      '.options [aria-pressed=false]',
      '[data-card=JOKER]',
    ];
    for (const [screen, viewport] of Object.entries(SCREENS)) {
      await page.setViewportSize(viewport);
      for (const step of steps) {
        await activate(page, step);
        assert.deepEqual(await layoutFaults(page), [], `${screen}, after ${step}`);
      }
      const board = await page.locator('.board').boundingBox();
      const share = Math.max(board.width / viewport.width, board.height / viewport.height);
      assert.ok(share > 0.85, `on ${screen} the board spans only ${share} of the screen`);
    }
  });
}

test('the table still fits a small phone whose browser takes much of the screen', async () => {
  const { page } = await busyTable(8, { viewport: { width: 375, height: 553 } });
  for (const step of ['[data-card="9D"]', '.marker']) {
    await activate(page, step);
    assert.deepEqual(await layoutFaults(page), []);
  }
});

test('on a phone the numbers of a split 9 keep off the board, and the hand comes back after them', async () => {
  const { page } = await busyTable(4, { screen: 'phone', touch: true });
  for (const screen of ['phone', 'landscape']) {
    await page.setViewportSize(SCREENS[screen]);
    for (const step of ['[data-card="9D"]', '.marker']) await activate(page, step);
    assert.deepEqual(await layoutFaults(page), []);
    const [board, tray] = [await page.locator('.board').boundingBox(), await page.locator('.tray').boundingBox()];
    assert.ok(tray.y >= board.y + board.height || tray.x >= board.x + board.width, screen);
    await assertAccessible(page);
    await page.locator('.tool.back').tap();
    await page.locator('[data-card="9D"]').tap();
  }
});

test('a zoomed board is larger, and its markers stay in reach', async () => {
  const { page } = await busyTable(8, { screen: 'phone', touch: true });
  const whole = await page.locator('.board').boundingBox();
  await page.getByRole('button', { name: 'Zoom' }).tap();
  await page.locator('[data-card="KS"]').tap();
  assert.ok((await page.locator('.board').boundingBox()).width > 2 * whole.width);
  assert.equal(await page.locator('.marker').count(), 2);
  assert.deepEqual(await layoutFaults(page), []);
  await assertAccessible(page);
});

test('with text at 200% nothing is lost sideways, and a move can be made', async () => {
  const table = await busyTable(4, { screen: 'phone', touch: true });
  const { page } = table;
  const promptSize = () => page.locator('#prompt').evaluate((prompt) => parseFloat(getComputedStyle(prompt).fontSize));
  const usual = await promptSize();
  await page.evaluate(() => document.documentElement.style.setProperty('font-size', '200%'));
  assert.equal(await promptSize(), 2 * usual);
  await page.locator('[data-card="KS"]').tap();
  await page.getByRole('button', { name: /blue in-spot/i }).tap();
  assert.ok(await page.locator('.game-frame').evaluate((frame) => frame.scrollWidth <= frame.clientWidth));
  await page.locator('.confirm').tap();
  assert.deepEqual((await table.sent()).steps, [{ peg: 2, to: 'T31' }]);
});

for (const [colorScheme, screen, locale] of [
  ['light', 'phone', 'az'],
  ['dark', 'laptop', 'en'],
]) {
  test(`axe-core finds nothing on the table, in a split or in the log (${colorScheme}, ${screen}, ${locale})`, async () => {
    const { page } = await busyTable(6, { colorScheme, screen, locale });
    await assertAccessible(page, 'the table');
    await page.locator('[data-card="7H"]').click();
    await page.locator('.marker').first().click();
    assert.deepEqual(await layoutFaults(page), []);
    await assertAccessible(page, 'a split');
    await page.locator('.tool.log').click();
    await page.locator('.position summary').click();
    await assertAccessible(page, 'the log');
  });
}

test('the rules card and the captions follow the house rules, and the standard card fits a phone', async () => {
  const open = async (rules) => {
    const { page } = await openStaged(pegs, stagedView({ hand: ['QS'], rules }), { screen: 'phone' });
    await page.getByRole('button', { name: /rules|how to play/i }).click();
    await page.locator('.rules-card').waitFor();
    return page;
  };
  const standard = await open({});
  assert.ok(await standard.locator('.dialog-body').evaluate((body) => body.scrollHeight <= body.clientHeight));
  assert.match(await standard.locator('.caption').innerText(), /go 10/);
  const ranked = await open({ faces: 'ranked' });
  assert.match(await ranked.locator('.caption').innerText(), /go 12/);
  assert.match(await ranked.locator('.rules-card dl').innerText(), /11, 12, 13/);
  assert.equal(await ranked.locator('.house li').count(), 1);
  await assertAccessible(ranked);
});

test('ordinary names are whole on the board, and a tablet’s team boxes are laid out alike', async () => {
  const names = ['Grandma Dorothy', 'Bo', 'Christopher', 'Cy'];
  for (const size of [8, 4]) {
    const view = stagedView({ size, hand: HAND });
    names.forEach((name, seat) => (view.table.seats[seat].name = name));
    const { page } = await openStaged(pegs, view, { screen: 'tablet' });
    const plates = await page
      .locator('.plate')
      .evaluateAll((all) =>
        all.map((plate) => [...plate.querySelectorAll('text')].map((line) => line.textContent).join(' ')),
      );
    assert.deepEqual(plates.slice(0, 4), names);
    const [mine, theirs] = await page
      .locator('.race-team ul')
      .evaluateAll((lists) => lists.map((list) => list.offsetTop));
    assert.equal(mine, theirs);
  }
});
