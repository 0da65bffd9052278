import assert from 'node:assert/strict';
import { test } from 'node:test';
import { codeOf, isCurrent, mouse, named, sees, touch } from './support/hands.js';
import { assertAccessible, SCREENS, setUp } from './support/index.js';
import { atEverySize, layoutFaults } from './support/layout.js';
import { openStaged, playCard, stageAndConnect } from './support/staged.js';
import { resize } from './support/steady.js';
import { endByAgreement } from './support/tables.js';

const pegs = setUp();

/** Ann can take a peg home with her 5. Bo can back one up to his home with his 8. */
const POSITION = {
  pegs: [['T1', 'H5', 'H4'], ['T26', 'H5', 'H4', 'H3', 'H2'], [], []],
  hands: [['5S', '9S'], ['8S', '5H', '4H'], ['3C'], ['3D']],
};

async function annPassesHerHome(seats) {
  await playCard(seats[0], '9S');
  await playCard(seats[1], '8S');
}

test('a player goes through their review, and plays a mistake again', async () => {
  const { code, page, seats } = await openStaged(pegs, POSITION, { screen: 'phone', touch: true });
  await annPassesHerHome(seats);
  await endByAgreement(seats);
  await touch.press(page, 'Review');
  await sees(page, 'Your move takes your peg past its home.');
  assert.deepEqual(await page.locator('.moment figcaption').allInnerTexts(), [
    'Played 9 of spades: 9 ahead',
    'Better 5 of spades: 5 into home',
  ]);
  assert.equal(await page.locator('.moment .better .marked').count(), 1);
  await assertAccessible(page);
  await atEverySize(page, async (name) => assert.deepEqual(await layoutFaults(page), [], name));

  await touch.press(page, 'Bo');
  await sees(page, 'This move gives Bo’s peg a shortcut of 64 holes.');
  await touch.press(page, 'Ann', 'Try it from here');
  await page.waitForURL((url) => !url.pathname.includes(code));
  await touch.press(page, 'Hint');
  await sees(page, 'Hint: This move takes your peg home. Another move would take your peg past its home.');
  await page.locator('.controls .confirm').tap();
  const practice = await pegs.connect({ code: codeOf(page) });
  const { table } = await practice.until(({ game }) => game.pegs[0] === 'H3');
  assert.deepEqual([table.practice, Object.values(table.seats).filter(({ kind }) => kind === 'bot').length], [true, 3]);
  await sees(page, 'You found the review’s move');
  await touch.press(page, 'Play on');
  await touch.press(page, 'Menu', 'Is the deal fair?');
  await sees(page.getByRole('dialog').last(), 'This is practice');

  await page.goto(pegs.server.url);
  await sees(page.locator('.your-games .entries'), 'Practice');
  assert.equal(await page.locator(`.lead[data-key="${table.code}"]`).count(), 0, 'practice is not what they came for');
});

test('another player and the television are shown nobody’s mistakes', async () => {
  const { code, seats, ticket } = await stageAndConnect(pegs, POSITION);
  await annPassesHerHome(seats);
  await endByAgreement(seats);
  const television = await pegs.visit(`/t/${code}?tv`, { screen: 'television' });
  const rows = television.locator('.best-moves tbody tr');
  await sees(rows.filter({ hasText: 'Bo' }), 'This move gives Bo’s peg a shortcut of 64 holes.');
  assert.match(await rows.filter({ hasText: 'Ann' }).innerText(), /^\s*Ann\s+–\s+[-+]?\d+$/);
  assert.doesNotMatch(await television.locator('.result').innerText(), /9 ahead|past|choices|your/);
  for (const viewport of [SCREENS.television, { width: 960, height: 540 }]) {
    await resize(television, viewport);
    assert.deepEqual(await layoutFaults(television, '.result'), []);
    assert.ok(await television.locator('.result-body').evaluate((body) => body.scrollHeight <= body.clientHeight));
  }

  const bo = await pegs.open(ticket(1), { locale: 'az' });
  await named(bo, 'Təhlil').click();
  await sees(bo, 'Bu gediş daşınızı kəsə yolla evə 64 yuva yaxınlaşdırır.');
  assert.deepEqual(await bo.locator('.review-teams td:last-child').allTextContents(), ['0%', '100%']);
  await mouse.press(bo, 'Ann');
  await bo.locator('.review-player h3').getByText('Ann').waitFor();
  assert.equal(await bo.locator('.moment').count(), 0);
});

test('a spectator sees the chance of winning move, and a player only while the host allows', async () => {
  const { code, page, seats } = await openStaged(pegs, POSITION);
  await playCard(seats[0], '5S', 'H3');
  const spectator = await pegs.open({ code });
  const curveHas = (watcher, points) =>
    watcher.waitForFunction(
      (count) =>
        document.querySelector('.chances .chart > svg .chart-line path')?.getAttribute('d').match(/[ML]/g).length ===
        count,
      points,
    );
  await curveHas(spectator, 2);
  await playCard(seats[1], '8S');
  await curveHas(spectator, 3);
  const [anns, bos] = (await spectator.locator('.chances li').allInnerTexts()).map((text) =>
    Number(text.match(/(\d+)%/)[1]),
  );
  assert.ok(bos > anns && anns + bos === 100, `${anns} against ${bos}`);
  await atEverySize(spectator, async (name) => assert.deepEqual(await layoutFaults(spectator, '.room-game'), [], name));
  await pegs.server.kill();
  await pegs.server.start();
  const cy = await pegs.connect({ code, token: seats[2].token });
  await playCard(cy, '3C');
  await curveHas(spectator, 4);

  // A command that is sent before the page has reconnected would fail.
  await isCurrent(page, cy);
  assert.equal(await page.locator('.chances').isVisible(), false);
  await mouse.press(page, 'Menu', 'Table settings');
  const setting = page.getByRole('group', { name: 'Show players the chance of winning' });
  await named(setting, 'On').click();
  await curveHas(page, 4);
  await named(setting, 'Off').click();
  await page.locator('.chances').waitFor({ state: 'hidden' });
});
