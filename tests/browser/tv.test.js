import assert from 'node:assert/strict';
import { test } from 'node:test';
import { isCurrent, mouse, named, sees } from './support/hands.js';
import { assertAccessible, setUp } from './support/index.js';
import { atEverySize, layoutFaults } from './support/layout.js';
import { endByAgreement, gameOfTwo, playToTurnOf } from './support/tables.js';

const pegs = setUp();

const EXHIBITION = 'Exhibition between bots';

test('the television shows the exhibition, then a public game to its result, and then the next', async () => {
  await gameOfTwo(pegs, { name: 'Priya' });
  const page = await pegs.newPage({ screen: 'television' });
  await page.clock.install();
  await page.goto(`${pegs.server.url}/tv`);
  await sees(page.getByRole('heading'), EXHIBITION);
  const turnId = await page.locator('.game').getAttribute('data-turn-id');
  await page.locator(`.game:not([data-turn-id="${turnId}"])`).waitFor();
  await sees(page.locator('.chances'), 'Chance of winning');
  await assertAccessible(page);
  await atEverySize(page, async (size) => assert.deepEqual(await layoutFaults(page, '.exhibition > header'), [], size));

  const first = await gameOfTwo(pegs, { name: 'Liv', public: true });
  await sees(page, 'Liv’s table');
  await isCurrent(page, first.ann);
  const second = await gameOfTwo(pegs, { name: 'Max', public: true });
  const ended = page.waitForResponse(`**/api/tables/${first.code}`);
  await endByAgreement([first.ann, first.bo]);
  await Promise.all([ended, page.locator('.result').waitFor()]);
  await page.waitForResponse(/api\/tv/);
  assert.ok(await page.locator('.result').isVisible(), 'the result stays up');
  await page.clock.fastForward(25_000);
  await sees(page, 'Max’s table');
  await first.ann.until(({ table }) => table.spectators === 0);

  await second.ann.send({ type: 'pause', on: true });
  await sees(page, EXHIBITION);
  assert.equal(new URL(page.url()).pathname, '/tv');
});

test('the front page shows that game small, and asks for it only while it is in sight and not paused', async () => {
  const { ann, bo } = await gameOfTwo(pegs, { name: 'Liv', public: true });
  const page = await pegs.newPage({ screen: 'landscape', reducedMotion: 'no-preference' });
  await page.clock.install();
  await page.addInitScript(() => {
    const { fetch } = window;
    window.polls = 0;
    window.fetch = (url, ...rest) => {
      if (url.startsWith('/api/tv')) window.polls++;
      return fetch(url, ...rest);
    };
  });
  const polls = () => page.evaluate(() => window.polls);
  const pollsInAWhile = async () => {
    const before = await polls();
    await page.clock.runFor(10_000);
    return (await polls()) - before;
  };
  await page.goto(pegs.server.url);
  const panel = page.getByRole('dialog', { name: 'Pegs TV' });
  await page.locator('.ways').waitFor();
  assert.equal(await pollsInAWhile(), 0);

  await mouse.press(page, 'Watch');
  await sees(panel, 'A live game');
  await sees(panel.locator('.plate.on-turn'), 'Liv');
  await playToTurnOf(bo, [ann, bo]);
  await sees(panel.locator('.plate.on-turn'), 'Bo');
  await mouse.press(page, 'Pause');
  assert.equal(await pollsInAWhile(), 0);
  await mouse.press(page, 'Resume');
  const resumedAt = await polls();
  while (await named(panel, 'Pause').isVisible()) {
    await page.clock.fastForward(3000);
    assert.ok((await polls()) < resumedAt + 100, 'it pauses itself');
  }
  assert.ok((await polls()) > resumedAt);
  assert.equal(await pollsInAWhile(), 0);
  await panel.getByRole('link', { name: 'Open TV' }).click();
  await sees(page, 'Liv’s table');
  await page.locator('.game.television').waitFor();
});

test('for someone who prefers less motion the small board starts paused', async () => {
  const page = await pegs.visit('/', { screen: 'tablet' });
  await mouse.press(page, 'Watch');
  await page.locator('.tv-panel .board').waitFor();
  await sees(page, 'Resume');
  await assertAccessible(page);
});
