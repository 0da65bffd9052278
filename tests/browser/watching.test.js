import assert from 'node:assert/strict';
import { test } from 'node:test';
import { isCurrent, mouse, named, sees, touch } from './support/hands.js';
import { assertAccessible, SCREENS, setUp } from './support/index.js';
import { layoutFaults } from './support/layout.js';
import { openStaged, playCard, stageAndConnect } from './support/staged.js';
import { boxesOf, boxOf, holdTimeouts, resize } from './support/steady.js';

const pegs = setUp();
const FOUR_HOME = ['H2', 'H3', 'H4', 'H5'];

/** Dilarə is about to win, but Ann can hit her. Cy can then take his last peg home. */
const TURNING_POINT = {
  pegs: [
    ['T47', ...FOUR_HOME],
    ['H1', ...FOUR_HOME],
    ['T39', ...FOUR_HOME],
    ['T57', ...FOUR_HOME],
  ],
  hands: [['10S'], ['AC'], ['AD'], ['3C']],
};

test('spectators are told of the big moments in their language, and players are not', async () => {
  const { code, page, seats } = await openStaged(pegs, TURNING_POINT);
  const spectator = await pegs.open({ code }, { screen: 'phone' });
  const television = await pegs.visit(`/t/${code}?tv`, { screen: 'television', locale: 'az' });
  for (const watcher of [spectator, television]) await watcher.locator('.chances li').first().waitFor();
  const board = await boxOf(spectator.locator('.board'));

  await playCard(seats[0], '10S');
  await sees(spectator.locator('.commentary'), /^Ann hits Dilarə.*Ann and Cy.*\d+%/);
  await sees(television.locator('.commentary'), /^Ann vurdu: Dilarə/);
  assert.deepEqual(await boxOf(spectator.locator('.board')), board);
  await assertAccessible(spectator);
  await isCurrent(page, seats[0]);
  assert.equal(await page.locator('.commentary').count(), 0);

  await playCard(seats[1], 'AC');
  await playCard(seats[2], 'AD', 'H1');
  await sees(spectator.locator('.commentary'), 'Cy has every peg home');
});

test('the board keeps its size until the winning move has landed, and the win is called beside the result', async () => {
  const position = {
    pegs: TURNING_POINT.pegs.with(0, ['T3', ...FOUR_HOME]).with(2, ['H1', ...FOUR_HOME]),
    hand: ['AS'],
  };
  const { code, ann } = await stageAndConnect(pegs, position);
  const page = await pegs.open({ code }, { screen: 'phone', reducedMotion: 'no-preference' });
  await page.locator('.chances li').first().waitFor();
  const board = await boxOf(page.locator('.board'));
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Animation.setPlaybackRate', { playbackRate: 0 });
  await playCard(ann, 'AS', 'H1');
  await sees(page.locator('.game[data-phase=over] .commentary'), 'Ann brings the last peg home');
  await page.waitForFunction(() => document.querySelector('link[href$="result.css"]')?.sheet);
  assert.deepEqual([await page.locator('.board').boundingBox(), await page.locator('.result').count()], [board, 0]);
  await devtools.send('Animation.setPlaybackRate', { playbackRate: 10 });
  await sees(page.locator('.result'), 'Ann brings the last peg home');
});

test('spectators’ reactions reach a player, keep off the game on every screen, and can be hidden for good', async () => {
  const { code, page } = await openStaged(pegs, TURNING_POINT, touch.pageOptions);
  const spectator = await pegs.open({ code });
  await holdTimeouts(page);
  const reactions = page.locator('.bar-reactions');
  const other = await pegs.connect({ code });
  // Only a page that already follows them hears one.
  for (let tries = 0; tries < 40 && !(await reactions.isVisible()); tries++) {
    await other.send({ type: 'react', reaction: 'heart' });
    await reactions.waitFor({ timeout: 1500 }).catch(() => {});
  }
  await mouse.press(spectator, 'Applause');
  await page.getByRole('img', { name: /^Spectators: .*Applause 1/ }).waitFor();
  for (const [screen, viewport] of Object.entries(SCREENS)) {
    await resize(page, viewport);
    const [shown, game] = await boxesOf(reactions, page.locator('.room-main'));
    assert.ok(shown.y + shown.height <= game.y || shown.x + shown.width <= game.x, screen);
    assert.deepEqual(await layoutFaults(page, '.bar', { ignore: '.bar h1' }), [], screen);
  }

  const setting = page.getByRole('group', { name: 'Spectators’ reactions' });
  await touch.press(page, 'Menu', /^Preferences/);
  await named(setting, 'Off').tap();
  await reactions.waitFor({ state: 'detached' });
  const sent = [];
  page.on('websocket', (socket) => socket.on('framesent', ({ payload }) => sent.push(JSON.parse(payload).type)));
  await page.reload();
  await touch.press(page, 'Menu', /^Preferences/);
  await setting.getByRole('button', { name: 'Off', pressed: true }).waitFor();
  assert.deepEqual([sent.includes('hello'), sent.includes('follow_reactions')], [true, false]);
});
