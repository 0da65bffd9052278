import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAccessible, SCREENS, setUp } from './support/index.js';
import { atEverySize, layoutFaults, setTextScale } from './support/layout.js';
import { crowded, firstAction, openStaged } from './support/staged.js';
import { boxOf, resize, steady } from './support/steady.js';

const pegs = setUp();
const HAND = ['KS', '7H', '9D', '2C', '8S', 'JOKER'];
const busyTable = (size, options, rules) =>
  openStaged(
    pegs,
    { size, pegs: crowded(size), hand: HAND, rules: { nine: 'may_split', two: 'may_swap', ...rules } },
    options,
  );

/** The side log fades out at its end, and a team's name may be cut short, as the board has its players' names. */
const faultsOnTable = (page) => layoutFaults(page, '.game-frame', { ignore: '.side-log, .tight .race-team b' });

/** The same, and whatever has to be scrolled to. */
async function faultsInSight(page) {
  const faults = await faultsOnTable(page);
  const scrolling = await page
    .locator('html, .game-frame, .tray, .stage:not(.zoomed) .stage-pane')
    .evaluateAll((all) =>
      all
        .filter((each) => each.scrollHeight > each.clientHeight + 1 || each.scrollWidth > each.clientWidth + 1)
        .map((each) => `${each.className} scrolls`),
    );
  return [...faults, ...scrolling];
}

/** The centres of these elements, in pixels. */
const centres = async (page, selector) => {
  await steady(page);
  return page
    .locator(selector)
    .evaluateAll((all) =>
      all
        .map((each) => each.getBoundingClientRect())
        .map(({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2, width })),
    );
};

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
      '[data-kind][aria-pressed=false]',
      '[data-card=JOKER]',
    ];
    for (const [screen, viewport] of Object.entries(SCREENS)) {
      await resize(page, viewport);
      assert.deepEqual(await faultsInSight(page), [], screen);
      for (const step of steps) {
        await activate(page, step);
        assert.deepEqual(await faultsInSight(page), [], `${screen}, after ${step}`);
      }
      const board = await boxOf(page.locator('.board'));
      const share = Math.max(board.width / viewport.width, board.height / viewport.height);
      assert.ok(share > 0.85, `on ${screen} the board spans only ${share} of the screen`);
    }
  });
}

test('the table still fits a small phone whose browser takes much of the screen', async () => {
  const { page } = await busyTable(8, { viewport: { width: 375, height: 553 } });
  for (const step of ['[data-card="9D"]', '.marker']) {
    await activate(page, step);
    assert.deepEqual(await faultsInSight(page), []);
  }
});

test('on a phone the numbers of a split 9 keep off the board, and the hand comes back after them', async () => {
  const { page } = await busyTable(4, { screen: 'phone', touch: true });
  for (const screen of ['phone', 'landscape']) {
    await resize(page, SCREENS[screen]);
    for (const step of ['[data-card="9D"]', '.marker']) await activate(page, step);
    assert.deepEqual(await faultsInSight(page), []);
    const [board, tray] = [await boxOf(page.locator('.stage')), await boxOf(page.locator('.tray'))];
    assert.ok(tray.y >= board.y + board.height || tray.x >= board.x + board.width, screen);
    await assertAccessible(page);
    await page.locator('.tool.back').tap();
    await page.locator('[data-card="9D"]').tap();
  }
});

test('a zoomed board is larger, and its markers stay in reach and name the pegs that are out of sight', async () => {
  const { page } = await busyTable(8, { screen: 'phone', touch: true });
  const whole = await boxOf(page.locator('.board'));
  await page.getByRole('button', { name: 'Zoom' }).tap();
  await page.locator('[data-card="KS"]').tap();
  assert.ok((await boxOf(page.locator('.board'))).width > 2 * whole.width);
  assert.equal(await page.locator('.marker').count(), 2);
  assert.deepEqual(await page.locator('.marker.out-of-sight').allInnerTexts(), ['Blue in-spot']);
  assert.deepEqual(await faultsInSight(page), []);
  await assertAccessible(page);
});

test('at eight seats on a phone no pegs overlap, markers keep off the track, and a chosen move can be counted', async () => {
  const { page } = await busyTable(8, { screen: 'phone', touch: true });
  const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
  const heads = await centres(page, '.peg[data-peg] .peg-side');
  heads.forEach((head, i) => assert.ok(heads.slice(0, i).every((other) => apart(head, other) >= head.width)));

  const whole = await boxOf(page.locator('.board'));
  await page.locator('[data-card="7H"]').tap();
  const track = await boxOf(page.locator('.board-lane'));
  for (const { x, y, width } of await centres(page, '.marker')) {
    const fromTrack = Math.min(x - track.x, track.x + track.width - x, y - track.y, track.y + track.height - y);
    assert.ok(fromTrack > width / 2 + 4, `a marker is ${fromTrack} px from the track`);
  }

  await page.getByRole('button', { name: /blue in-spot/i }).tap();
  const numbers = await centres(page, '.count');
  const [stage, tray] = [await boxOf(page.locator('.stage')), await boxOf(page.locator('.tray'))];
  const isIn = ({ x, y }, box) => x > box.x && x < box.x + box.width && y > box.y && y < box.y + box.height;
  assert.equal(numbers.length, 6);
  numbers.forEach((number, i) => {
    assert.ok(isIn(number, stage) && !isIn(number, tray));
    // The last two stand beside pegs, and not in their holes.
    if (i > 0 && i < 4) assert.ok(apart(number, numbers[i - 1]) >= 20);
  });
  await page.locator('.confirm').tap();
  await page.locator('.game:not([data-my-turn]) .stage:not(.zoomed)').waitFor();
  assert.equal((await boxOf(page.locator('.board'))).width, whole.width);
});

for (const [size, teams, locale] of [
  [8, 2, 'az'],
  [6, 6, 'en'],
]) {
  test(`with ${teams} teams at ${size} seats (${locale}) no text overlaps or is cut off at any size, and nothing needs scrolling`, async () => {
    const { page } = await busyTable(size, { locale, firstGame: true }, { teams });
    const look = async (name) => assert.deepEqual(await faultsInSight(page), [], name);
    await atEverySize(page, look);
    await activate(page, '.coach-stop');
    await atEverySize(page, async (name) => {
      await look(name);
      for (const step of ['[data-card="7H"]', '.marker']) await activate(page, step);
      await look(`${name}, in a split`);
      await activate(page, '[data-card="7H"]');
    });
  });
}

test('with text at 150% a phone says whose turn it is beside a tip', async () => {
  const { page } = await busyTable(8, { firstGame: true });
  await resize(page, { width: 360, height: 740 });
  await setTextScale(page, 1.5);
  await page.locator('.large-text .lesson').waitFor();
  assert.deepEqual(await faultsInSight(page), []);
  assert.ok(await page.locator('#prompt').getByText('Your turn').isVisible());
});

test('with text at 200% nothing is lost sideways, and a move can be made', async () => {
  const table = await busyTable(4, { screen: 'phone', touch: true });
  const { page } = table;
  const promptSize = () => page.locator('#prompt').evaluate((prompt) => parseFloat(getComputedStyle(prompt).fontSize));
  await steady(page);
  const usual = await promptSize();
  const captionSize = () =>
    page
      .locator('.caption')
      .first()
      .evaluate((caption) => parseFloat(getComputedStyle(caption).fontSize));
  await setTextScale(page, 2);
  await steady(page);
  assert.equal(await promptSize(), 2 * usual);
  assert.ok((await captionSize()) >= 20);
  await page.locator('[data-card="KS"]').tap();
  await page.getByRole('button', { name: /blue in-spot/i }).tap();
  await steady(page);
  assert.ok(await page.locator('.game-frame').evaluate((frame) => frame.scrollWidth <= frame.clientWidth));
  await page.locator('.confirm').tap();
  assert.deepEqual((await firstAction(table.ann)).steps, [{ peg: 2, to: 'T31' }]);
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
    assert.deepEqual(await faultsInSight(page), []);
    await assertAccessible(page, 'a split');
    await page.locator('.tool.log').click();
    await page.locator('.position summary').click();
    await assertAccessible(page, 'the log');
  });
}

test('the rules card and the captions follow the house rules, and the standard card fits a phone', async () => {
  const open = async (rules) => {
    const { page } = await openStaged(pegs, { hand: ['QS'], rules }, { screen: 'phone' });
    await page.getByRole('button', { name: /rules|how to play/i }).click();
    await page.locator('.rules-card').waitFor();
    await steady(page);
    return page;
  };
  const standard = await open({});
  assert.ok(await standard.locator('.dialog-body').evaluate((body) => body.scrollHeight <= body.clientHeight));
  assert.match(await standard.locator('[data-card=QS] .caption').innerText(), /go 10/);
  const ranked = await open({ faces: 'ranked' });
  assert.match(await ranked.locator('[data-card=QS] .caption').innerText(), /go 12/);
  assert.match(await ranked.locator('.rules-card dl').innerText(), /11, 12, 13/);
  assert.equal(await ranked.locator('.house li').count(), 1);
  await assertAccessible(ranked);
});

test('ordinary names are whole on the board, and a tablet’s team boxes are laid out alike', async () => {
  const names = ['Grandma Dorothy', 'Bo', 'Christopher', 'Cy'];
  for (const size of [8, 4]) {
    const players = [...names, 'Eli', 'Flo', 'Gus', 'Hal'].slice(0, size);
    const { page } = await openStaged(pegs, { players, hand: HAND }, { screen: 'tablet' });
    await steady(page);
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
