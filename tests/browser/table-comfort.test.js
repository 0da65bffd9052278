/** What makes a turn easy to read and hard to get wrong: the board's size, its names, and the order of things. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAccessible, SCREENS, setUp } from './support/index.js';
import { atEverySize, layoutFaults, setTextScale } from './support/layout.js';
import { crowded, firstAction, openStaged, playCard, stageTable } from './support/staged.js';
import { boxesOf, boxOf, resize, steady } from './support/steady.js';

const pegs = setUp();
const HAND = ['KS', '7H', 'JOKER', '10D', '2C', '7C'];
const LONG_NAMES = [
  'Grandma Josephine',
  'Wolfgang Wilhelm',
  'Bartholomew',
  'Ann',
  'WWWWWWWWWWWWWWWW',
  'Mary-Elizabeth Ward',
  'Məmmədağa Əliyev',
  'Great Uncle Maximus',
];

test('on an upright tablet the board has the width, however large the text', async () => {
  for (const size of [4, 6, 8]) {
    const position = { size, pegs: crowded(size), hand: HAND };
    const { page } = await openStaged(pegs, position, { viewport: { width: 768, height: 1024 } });
    for (const scale of [1, 1.5, 2]) {
      await setTextScale(page, scale);
      const { width } = await boxOf(page.locator('.board'));
      assert.ok(width >= 0.95 * 768, `${width} px at ${size} seats and ${100 * scale}%`);
    }
  }
});

/** In the page. The plates are measured as they are drawn. */
function plateFaults() {
  const boxes = (selector) => [...document.querySelectorAll(selector)].map((each) => each.getBoundingClientRect());
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const others = boxes('.plate-face, [data-peg] .peg-side, .pile-space, .board .card-back');
  return [...document.querySelectorAll('.plate')].flatMap((plate) => {
    const [face, colour] = ['.plate-face', '.plate-colour'].map((part) => plate.querySelector(part).getBBox());
    const lines = [...plate.querySelectorAll('text')];
    const margin = Math.min(...lines.map((line) => face.x + face.width - line.getBBox().x - line.getBBox().width));
    const drawn = plate.querySelector('.plate-face').getBoundingClientRect();
    return [
      lines.some((line) => Math.abs(line.getScreenCTM().b) > 1e-6 || line.getScreenCTM().a < 0) && 'is turned',
      (margin < 5 || margin > 11 || colour.x < face.x) && `has a margin of ${margin}`,
      others.filter((other) => meet(drawn, other)).length > 1 && 'covers something',
    ].flatMap((fault) => (fault ? `${plate.textContent} ${fault}` : []));
  });
}

test('every name is upright, fits its plate though the font comes late, and covers nothing', async () => {
  for (const [size, screen] of [
    [4, 'tablet'],
    [6, 'tablet'],
    [8, 'tablet'],
    [8, 'phone'],
  ]) {
    const page = await pegs.newPage({ screen });
    await page.route('**/*.woff2', async (route) => {
      await page.locator('.plate').first().waitFor();
      await route.continue();
    });
    // The pegs stand on the holes that are nearest to each plate.
    const near = [...Array(size).keys()].map((seat) => [`T${18 * seat + 12}`, 'H5']);
    const { code, tokens } = await stageTable(pegs, { size, players: LONG_NAMES.slice(0, size), pegs: near });
    await page.goto(`${pegs.server.url}/t/${code}#token=${tokens[0]}`, { waitUntil: 'commit' });
    await page.locator('.plate').first().waitFor();
    await steady(page);
    assert.deepEqual(await page.evaluate(plateFaults), [], `${size} seats on a ${screen}`);
  }
});

test('a digit takes the way home first, and the way past home is warned of even half-way through a split', async () => {
  const { page, ann } = await openStaged(pegs, { pegs: [['T0', 'T30', 'T50']], hand: ['7H'] });
  const pressed = () => page.locator('.chip[aria-pressed=true]').getAttribute('data-way');
  await page.locator('.hand-card:focus').waitFor();
  for (const key of ['1', 'Enter', '7']) await page.keyboard.press(key);
  assert.equal(await pressed(), 'home');
  await page.keyboard.press('Escape');
  await page.keyboard.press('6');
  assert.equal(await page.locator('.overshoot').count(), 0);
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: '6 ahead, past home' }).click();
  assert.equal(await page.locator('.overshoot').count(), 1);
  assert.match(await page.locator('.prompt.warning').innerText(), /second peg.*past the way home/s);
  for (const key of ['Escape', '6', 'Enter', 'Enter']) await page.keyboard.press(key);
  assert.deepEqual((await firstAction(ann)).steps[0], { peg: 0, to: 'H3' });
});

test('6 pressed twice picks the sixth card, a 6, and takes it home', async () => {
  const { page, ann } = await openStaged(pegs, { pegs: [['T0']], hand: ['3C', '4C', '5C', '8C', '9C', '6C'] });
  await page.locator('.hand-card:focus').waitFor();
  for (const key of ['6', '6', 'Enter']) await page.keyboard.press(key);
  assert.deepEqual((await firstAction(ann)).steps, [{ peg: 0, to: 'H3' }]);
});

test('“Whose peg?” says who is a teammate and who an opponent', async () => {
  const { page } = await openStaged(pegs, { size: 6, pegs: crowded(6), hand: ['JOKER'], rules: { teams: 3 } });
  await page.locator('[data-card=JOKER]').click();
  await page.locator('.marker').first().click();
  assert.deepEqual(await page.locator('.chip').evaluateAll((all) => all.map((chip) => chip.ariaLabel)), [
    'Bo, an opponent',
    'Cy, an opponent',
    'Dilarə, a teammate',
    'Eli, an opponent',
    'Grandma Josephine, an opponent',
  ]);
});

test('the trail of the last hit fades while a move is chosen, and comes back with the card', async () => {
  const position = { pegs: [['T60', 'T8', 'T30'], [], [], ['T55']], hands: [['3C'], [], [], ['5H']], turn: 3 };
  const { page, seats } = await openStaged(pegs, position);
  await playCard(seats[3], '5H', 'T60');
  const opacity = () => page.locator('.trail.last.hit').evaluate((trail) => getComputedStyle(trail).opacity);
  await page.locator('[data-my-turn] [data-card="3C"]').click();
  assert.equal(await opacity(), '0');
  await page.locator('[data-card="3C"]').click();
  assert.equal(await opacity(), '1');
});

test('a sorted hand is remembered, and its digits follow the order shown', async () => {
  const { page, ann } = await openStaged(pegs, { pegs: [['T20']], hand: HAND });
  const shown = () => page.locator('.hand-card').evaluateAll((all) => all.map((card) => card.dataset.card));
  await page.locator('.hand-card:focus').waitFor();
  assert.deepEqual(await shown(), HAND);
  for (const key of ['menu', 'preferences', 'sort_hand-true']) await page.locator(`[data-key=${key}]`).click();
  const sorted = ['2C', '7C', '7H', '10D', 'KS', 'JOKER'];
  assert.deepEqual(await shown(), sorted);
  await page.reload();
  await page.locator('.hand-card:focus').waitFor();
  assert.deepEqual(await shown(), sorted);
  for (const key of ['4', 'Enter']) await page.keyboard.press(key);
  assert.deepEqual(await firstAction(ann), { kind: 'play', card: '10D', steps: [{ peg: 0, to: 'T30' }] });
});

test('the cut lies off the board, and its button is on screen at every size', async () => {
  const { page } = await openStaged(pegs, { seed: 1, dealer: 1 }, { locale: 'az' });
  await atEverySize(page, async (size) => {
    const [stage, panel] = await boxesOf(page.locator('.stage'), page.locator('.cut-panel'));
    assert.ok(panel.y >= stage.y + stage.height || panel.x >= stage.x + stage.width, size);
    assert.ok(panel.y + panel.height <= page.viewportSize().height, size);
    assert.deepEqual(await layoutFaults(page, '.hands'), [], size);
  });
  await resize(page, SCREENS.phone);
  await assertAccessible(page);
});
