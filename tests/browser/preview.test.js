/** Whatever is being chosen is in sight. It is measured on the drawn page, against the moves that the server lists. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { seeded } from '../web/support/games.js';
import { setUp } from './support/index.js';
import { setTextScale } from './support/layout.js';
import { randomPosition } from './support/random-positions.js';
import { openStaged } from './support/staged.js';
import { boxOf, steady } from './support/steady.js';

const pegs = setUp();
const POSITIONS = Number(process.env.PEGS_PREVIEW_POSITIONS ?? 20);
const SCREENS = [
  [360, 640],
  [360, 740],
  [375, 553],
  [412, 840],
  [640, 360],
  [844, 390],
  [600, 960],
  [768, 1024],
  [1024, 768],
  [1280, 720],
];

/** In the page: makes a move with each card, by the taps that `dice` pick, and looks after every tap. */
async function tapThrough({ view, dice, zoom }) {
  const from = (path) => import(new URL(path, document.querySelector('script[type=module]').src));
  const [{ loaded }, { measureBoard }] = await Promise.all([from('lib/loading.js'), from('game/board/geometry.js')]);
  const { mountGame } = await loaded(from('game/game.js'));
  const root = document.createElement('div');
  // It has the room that a table's bar leaves. It is not painted, which would take most of the time.
  const barAside = innerHeight <= 500 && innerWidth > innerHeight;
  root.style.cssText = `position: fixed; inset: ${barAside ? '0 0 0 44px' : '48px 0 0'}; opacity: 0`;
  document.body.replaceChildren(root);
  let sent;
  const game = await mountGame(root, { view, serverNow: Date.now, send: async ({ action }) => (sent = action) });

  const [faults, seen] = [[], []];
  const all = (selector) => [...root.querySelectorAll(selector)];
  const box = (element) => element.getBoundingClientRect();
  const centre = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });
  const meet = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const isOnStage = ({ left, right, top, bottom }) => {
    const stage = box(root.querySelector('.stage'));
    return left > stage.left - 1 && right < stage.right + 1 && top > stage.top - 1 && bottom < stage.bottom + 1;
  };
  const canBeTapped = (button) => button.contains(document.elementFromPoint(...Object.values(centre(box(button)))));
  const headOf = (peg) => box(root.querySelector(`[data-peg="${peg}"] .peg-side`));
  const offers = () => all(':is(.marker:not(.passed), .chip)[aria-pressed=false]');

  async function tap(button) {
    button.click();
    for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
  }

  /** What a marker draws, as a circle. */
  function covers(marker, { left, right, top, bottom }) {
    const drawn = getComputedStyle(marker, '::before');
    const { x, y } = centre(box(marker));
    const away = Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
    return drawn.display !== 'none' && away < parseFloat(drawn.height) / 2 - 1;
  }

  function look(card) {
    const check = (holds, fault) => holds || faults.push(`${card}: ${fault}`);
    for (const button of [...offers(), ...all('.confirm, .back')])
      check(canBeTapped(button) && box(button).bottom <= innerHeight, `“${button.textContent}” is out of reach`);
    for (const mark of all('.ghost .peg-side, .count, .preview .trail-holes'))
      check(isOnStage(box(mark)), `a ${mark.getAttribute('class')} is out of sight`);
    for (const part of all('.prompt, .tray, .hands, .controls, .race'))
      check(!meet(box(part), box(root.querySelector('.stage'))), `${part.className} covers the board`);
    for (const marker of all('.marker:not(.passed)[aria-pressed=false]')) {
      check(zoom || !marker.matches('.out-of-sight'), 'a peg to pick is out of sight');
      for (const thing of all('[data-peg] .peg-side, .plate-face').filter((each) => isOnStage(box(each))))
        check(!covers(marker, box(thing)), `a marker covers a ${thing.getAttribute('class')}`);
    }
  }

  /** Plays the move that is shown, and holds what was in sight to what the server says of it. */
  function confirm(card) {
    const square = view.table.size === 8 && Math.min(innerWidth, innerHeight) <= 500;
    const board = measureBoard(view.table.size, 0, square);
    const toScreen = root.querySelector('.board svg').getScreenCTM();
    const pegsInSight = Object.keys(view.game.pegs).map((peg) => isOnStage(headOf(peg)));
    const holeInSight = (peg, place) => {
      const { x, y } = DOMPoint.fromPoint(board.point(peg, place)).matrixTransform(toScreen);
      return isOnStage(new DOMRect(x - toScreen.a / 2, y - toScreen.a / 2, toScreen.a, toScreen.a));
    };
    const listed = view.you.legal.filter((action) => action.card === card && action.kind === 'play');
    const lost = listed.map(({ steps, hits }) =>
      [...steps, ...hits].filter(({ peg, to }) => !pegsInSight[peg] || !holeInSight(peg, to)),
    );
    const closeUp = !zoom && all('.zoomed').length > 0;
    root.querySelector('.confirm').click();
    const index = listed.findIndex(({ steps }) => JSON.stringify(steps) === JSON.stringify(sent.steps));
    if (sent.kind === 'discard') return;
    faults.push(...lost[index].map(({ peg, to }) => `${card}: peg ${peg} to ${to} is out of sight`));
    const { steps, hits, effects = [] } = listed[index];
    seen.push('move', ...effects.map(({ kind }) => kind));
    const facts = { closeUp, split: steps.length > 1, hit: hits.length > 0, teammate: steps[0].peg >= 5 };
    seen.push(...Object.keys(facts).filter((fact) => facts[fact]));
  }

  if (zoom) await tap(root.querySelector('.zoom'));
  for (const [turn_id, { card }] of view.you.cards.filter(({ can }) => can.length > 0).entries()) {
    game.update({ ...view, game: { ...view.game, turn_id: 1000 + turn_id } }, []);
    await tap(root.querySelector(`[data-card="${card}"]`));
    for (let taps = 0; ; taps++) {
      look(card);
      const [next, die] = [offers(), dice.pop()];
      if (all('.confirm:enabled').length > 0 && (next.length === 0 || taps > 3 || die % 4 === 0)) break;
      await tap(next[Math.floor(die / 4) % next.length]);
    }
    confirm(card);
  }
  game.destroy();
  return { faults, seen };
}

test('in generated positions, on any screen, the whole move is in sight and every choice is in reach', async (t) => {
  const page = await pegs.visit('/');
  await page.locator('.button').first().waitFor();
  const [faults, seen] = [[], {}];
  for (let seed = 0; seed < POSITIONS; seed++) {
    const random = seeded(seed);
    const { staging, view } = await randomPosition(pegs, random);
    const [width, height] = random.pick(SCREENS).map((pixels) => pixels + random(2) * random(40));
    const [scale, zoom] = [random.pick([1, 1, 1.5, 2]), random(6) === 0];
    await page.setViewportSize({ width, height });
    await setTextScale(page, scale);
    const dice = Array.from({ length: 100 }, () => random(1000));
    const found = await page.evaluate(tapThrough, { view, dice, zoom });
    const where = `seed ${seed}, ${staging.size} seats, ${width}×${height} at ${scale}${zoom ? ', zoomed' : ''}`;
    faults.push(...new Set(found.faults.map((fault) => `${where}, ${fault}`)));
    for (const kind of found.seen) seen[kind] = (seen[kind] ?? 0) + 1;
  }
  t.diagnostic(JSON.stringify(seen));
  assert.deepEqual(faults, []);
  for (const kind of ['closeUp', 'split', 'hit', 'teammate', 'swap', 'joker']) assert.ok(seen[kind] > 0, kind);
});

test('a 7 split between pegs on opposite sides shows both, and a short move is still seen close up', async () => {
  const position = { size: 8, pegs: [['T1', 'T80', 'H5']], hand: ['7H'] };
  const { page } = await openStaged(pegs, position, { viewport: { width: 360, height: 640 }, touch: true });
  await page.locator('[data-card="7H"]').tap();
  await page.getByRole('button', { name: /purple come-out/i }).tap();
  await page.locator('.stage.zoomed').waitFor();
  await page.getByRole('button', { name: '3 ahead' }).tap();
  await page.locator('#prompt').getByText('3 ahead, 4 into home').waitFor();
  const stage = await boxOf(page.locator('.stage'));
  const shown = await page.locator('[data-peg="0"], [data-peg="1"], .landing').all();
  assert.equal(shown.length, 4);
  for (const { x, y, width, height } of await Promise.all(shown.map((each) => each.boundingBox()))) {
    assert.ok(x >= stage.x && x + width <= stage.x + stage.width);
    assert.ok(y >= stage.y && y + height <= stage.y + stage.height);
  }

  // Zoom still does as it says, though the move then doesn't fit.
  await page.getByRole('button', { name: 'Zoom' }).tap();
  await steady(page);
  assert.ok((await boxOf(page.locator('.board'))).width > 2 * stage.width);
});
