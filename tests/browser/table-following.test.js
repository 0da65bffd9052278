import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAccessible, SCREENS, setUp } from './support/index.js';
import { openStaged, stagedView } from './support/staged.js';

const pegs = setUp();
const BO_HITS_ANN = {
  type: 'play',
  seat: 1,
  card: '10D',
  moves: [
    { peg: 5, from: 'T26', to: 'T36', by: 10 },
    { peg: 0, from: 'T36', to: 'S', hit: true },
  ],
};
const IN_WORDS = 'Bo played the 10 of diamonds: 10 ahead, sends Ann to start.';
const pegAt = (page, peg, place) => page.locator(`.peg[data-peg="${peg}"][data-place="${place}"]`).waitFor();
const travelling = (page) => page.locator('.board').evaluate((board) => board.getAnimations({ subtree: true }).length);

/** A page on which Bo is to move; `boHits()` makes the move and gives Ann the turn. */
async function beforeBosMove(options) {
  const after = stagedView({ pegs: [['S', 'T10'], ['T36']], hand: ['3S'], log: [BO_HITS_ANN] });
  const before = structuredClone(after);
  Object.assign(before.game, { turn: 1, moving: [1], turn_id: 40, pegs: { ...after.game.pegs, 0: 'T36', 5: 'T26' } });
  Object.assign(before, { you: { ...after.you, legal: [] }, log: {} });
  const table = await openStaged(pegs, before, options);
  return { ...table, boHits: () => table.push({ game: after.game, you: after.you, log: after.log }, [BO_HITS_ANN]) };
}

test('another’s move goes hole by hole, and a tap on a card does not wait for it', async () => {
  const { page, boHits } = await beforeBosMove({ reducedMotion: 'no-preference' });
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Animation.setPlaybackRate', { playbackRate: 0 });
  boHits();
  await page.locator('[data-my-turn]').waitFor();
  const frames = await page
    .locator('.peg[data-peg="5"]')
    .evaluate((peg) => peg.getAnimations()[0].effect.getKeyframes().length);
  assert.equal(frames, 11 + 10, 'a frame in each hole, and one over each gap');
  await pegAt(page, 0, 'T36');
  await page.locator('.hand-card').click();
  await pegAt(page, 0, 'S');
  assert.equal(await travelling(page), 0);
  assert.ok(await page.locator('.confirm').isEnabled());
});

test('with reduced motion a move is not animated, but marked, written and spoken', async () => {
  const { page, boHits } = await beforeBosMove({ screen: 'phone' });
  assert.match(await page.locator('#prompt').innerText(), /Bo’s turn/);
  boHits();
  await page.locator('[data-my-turn]').waitFor();
  assert.equal(await travelling(page), 0);
  assert.equal(await page.locator('.trail.last').count(), 2);
  assert.equal(await page.locator('#prompt p').innerText(), 'Bo hit your peg back to start.');
  const spoken = await page.locator('.game').getByRole('log').locator('p').allTextContents();
  assert.equal(spoken[0], IN_WORDS);
  assert.match(spoken[1], /Your turn/);
});

test('my turn tells of every hit on my pegs since my last, and the board marks where', async () => {
  const mine = { type: 'discard', seat: 0, card: '4C' };
  const others = [2, 3].map((seat) => ({ ...mine, seat }));
  const cyHitsAnn = {
    ...BO_HITS_ANN,
    seat: 2,
    moves: [
      { peg: 10, from: 'T40', to: 'T50', by: 10 },
      { peg: 1, from: 'T50', to: 'T3', hit: true },
    ],
  };
  const position = { pegs: [['S', 'T3'], ['T36'], ['T50']], hand: ['3S'] };
  const view = stagedView({ ...position, log: [mine, BO_HITS_ANN, cyHitsAnn, others[1]] });
  const { page, restage } = await openStaged(pegs, view, { screen: 'phone' });
  assert.match(
    await page.locator('#prompt').innerText(),
    /Bo hit your peg back to start\. Cy sent your peg to the in-spot/,
  );
  assert.match(await page.locator('.spoken').textContent(), /Bo hit your peg/);
  assert.equal(await page.locator('.burst').count(), 2);

  await restage(stagedView({ ...position, log: [mine, cyHitsAnn, BO_HITS_ANN, others[1]] }));
  assert.match(await page.locator('#prompt p').innerText(), /^Cy sent your peg .* Bo hit your peg back to start\.$/);

  await restage(stagedView({ ...position, log: [BO_HITS_ANN, mine, ...others] }));
  assert.equal(await page.locator('#prompt p').innerText(), 'Dilarə discarded the 4 of clubs.');
});

test('the turn is announced by title, chime and vibration, and a muted page stays silent', async () => {
  for (const muted of [false, true]) {
    const { page, boHits } = await beforeBosMove();
    await page.evaluate((mute) => {
      localStorage.setItem('pegs.v1.muted', mute);
      window.signals = new Set();
      navigator.vibrate = () => window.signals.add('vibration');
      OscillatorNode.prototype.start = () => window.signals.add('chime');
      OscillatorNode.prototype.stop = () => {};
      Object.defineProperty(BaseAudioContext.prototype, 'state', { get: () => 'running' });
    }, muted);
    await page.locator('.prompt').click();
    assert.doesNotMatch(await page.title(), /Your turn/);
    boHits();
    await page.locator('[data-my-turn]').waitFor();
    assert.match(await page.title(), /Your turn/);
    assert.deepEqual(await page.evaluate(() => [...window.signals]), muted ? ['vibration'] : ['chime', 'vibration']);
  }
});

test('the table holds a wake lock, and takes a new one when the page comes back without it', async () => {
  const { page } = await beforeBosMove();
  await page.addInitScript(() => {
    window.locks = [];
    WakeLock.prototype.request = async () => window.locks[window.locks.push({}) - 1];
  });
  await page.reload();
  await page.waitForFunction(() => window.locks[0]?.onrelease);
  await page.evaluate(() => {
    window.locks[0].onrelease();
    document.dispatchEvent(new Event('visibilitychange'));
  });
  assert.equal(await page.evaluate(() => window.locks.length), 2);
});

test('on a fresh page, what happened since my turn is acted out again, and the log has the position in words', async () => {
  const view = stagedView({
    pegs: [['S', 'T10'], ['T36']],
    hand: ['3S'],
    log: [{ type: 'discard', seat: 0, card: '4C' }, BO_HITS_ANN],
  });
  const { page } = await openStaged(pegs, view, { reducedMotion: 'no-preference' });
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Animation.setPlaybackRate', { playbackRate: 0 });
  await page.keyboard.press('r');
  await pegAt(page, 0, 'T36');
  assert.equal(await page.locator('#prompt p').innerText(), IN_WORDS);
  await devtools.send('Animation.setPlaybackRate', { playbackRate: 10 });
  await page.locator('#prompt').getByText('pick a card').waitFor();
  await pegAt(page, 0, 'S');

  await page.keyboard.press('l');
  await page.getByText('Where every peg is').press('Enter');
  assert.match(
    await page.locator('.position li').first().innerText(),
    /Ann, red: red side, hole 10 \(65 to its in-spot\); 4 in start/i,
  );
  assert.deepEqual(await page.locator('dialog ol li').allInnerTexts(), [IN_WORDS, 'Ann discarded the 4 of clubs.']);
});

test('the table shows my team, its progress, who is offline and the time left', async () => {
  const { page, push } = await beforeBosMove();
  assert.match(await page.locator('.race-team.mine').innerText(), /Your team\s+Ann you\s+Cy\s+34%/);
  push({ table: { turn_seconds: 600, seats: { 1: { connected: false } } } });
  await page.locator('#prompt').getByText('Bo’s turn · offline').waitFor();
  assert.match(await page.getByRole('timer').innerText(), /^(10:00|9:\d\d)$/);
  push({ table: { presence_unknown: true } });
  await page.locator('.plate.offline').waitFor({ state: 'detached' });
});

test('a first game teaches the goal and each card once, and its tips can be ended', async () => {
  const view = stagedView({ pegs: [['T20']], hand: ['8S', '3C', '4C', 'KH'] });
  const { page } = await openStaged(pegs, view, { screen: 'phone', touch: true, firstGame: true });
  const lesson = page.locator('[data-lesson]');
  await assertAccessible(page);
  for (const expected of ['goal', 'turn', 'back']) {
    assert.equal(await lesson.getAttribute('data-lesson'), expected);
    await page.getByRole('button', { name: 'Got it' }).tap();
  }
  assert.match(await lesson.innerText(), /king of hearts\s+“Out” moves a peg/i);
  await page.getByRole('button', { name: 'No more tips' }).tap();
  assert.equal(await lesson.count(), 0);
});

test('a tip keeps off the board and the hand on every screen, and waits while moves are acted out again', async () => {
  const view = stagedView({ pegs: [['S', 'T10'], ['T36']], hand: ['3S'], log: [BO_HITS_ANN] });
  const { page } = await openStaged(pegs, view, { firstGame: true });
  const lesson = page.locator('[data-lesson=goal]');
  for (const [screen, viewport] of Object.entries({ ...SCREENS, small: { width: 375, height: 553 } })) {
    await page.setViewportSize(viewport);
    const tip = await lesson.boundingBox();
    for (const part of ['.stage', '.prompt', '.hand', '.controls']) {
      const { x, y, width, height } = await page.locator(part).boundingBox();
      assert.ok(tip.y + tip.height <= y || tip.x >= x + width, `${part} on a ${screen} screen`);
      assert.ok(y + height <= viewport.height, `${part} is cut off on a ${screen} screen`);
    }
  }
  await page.getByRole('button', { name: 'What happened?' }).click();
  await lesson.waitFor({ state: 'hidden' });
  await lesson.waitFor();
});
