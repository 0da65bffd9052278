import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAccessible, SCREENS, setUp } from './support/index.js';
import { openStaged, playCard, stageAndConnect } from './support/staged.js';
import { holdTimeouts, resize } from './support/steady.js';

const pegs = setUp();
/** Bo plays just before Ann. */
const PLAYERS = ['Ann', 'Dilarə', 'Cy', 'Bo'];
const IN_WORDS = 'Bo played the 10 of diamonds: 10 ahead, sends Ann to start.';
const pegAt = (page, peg, place) => page.locator(`.peg[data-peg="${peg}"][data-place="${place}"]`).waitFor();
const travelling = (page) => page.locator('.board').evaluate((board) => board.getAnimations({ subtree: true }).length);

const BO_TO_HIT = {
  players: PLAYERS,
  pegs: [['T36', 'T10'], [], [], ['T26']],
  hands: [['3S'], [], [], ['10D']],
  turn: 3,
};

/** A page on which Bo is to move; `boHits()` makes the move and gives Ann the turn. */
async function beforeBosMove(options) {
  const table = await openStaged(pegs, BO_TO_HIT, options);
  return { ...table, boHits: () => playCard(table.seats[3], '10D') };
}

/** Stages a table, has each seat from `turn` on use one of `cards`, and only then opens Ann's page. */
async function afterTurns(position, cards, options) {
  const table = await stageAndConnect(pegs, position);
  for (const [i, card] of cards.entries()) await playCard(table.seats[(position.turn + i) % 4], ...[card].flat());
  return pegs.open(table.ticket(0), options);
}

async function freezeAnimations(page) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Animation.setPlaybackRate', { playbackRate: 0 });
}

/** Notes the pitch of every note that the page begins, as a browser without speakers makes no sound. */
const listen = (page) =>
  page.evaluate(() => {
    window.notes = [];
    OscillatorNode.prototype.start = function () {
      window.notes.push(Math.round(this.frequency.value));
    };
    OscillatorNode.prototype.stop = () => {};
    Object.defineProperty(BaseAudioContext.prototype, 'state', { get: () => 'running' });
  });

test('another’s move goes hole by hole, and a tap on a card does not wait for it', async () => {
  const { page, boHits } = await beforeBosMove({ reducedMotion: 'no-preference' });
  await freezeAnimations(page);
  await boHits();
  await page.locator('[data-my-turn]').waitFor();
  const frames = await page
    .locator('.peg[data-peg="15"]')
    .evaluate((peg) => peg.getAnimations()[0].effect.getKeyframes().length);
  assert.equal(frames, 11 + 10, 'a frame in each hole, and one over each gap');
  await pegAt(page, 0, 'T36');
  await page.locator('[data-card="3S"]').click();
  await pegAt(page, 0, 'S');
  assert.equal(await travelling(page), 0);
  assert.ok(await page.locator('.confirm').isEnabled());
});

test('with reduced motion a move is not animated, but marked, written and spoken', async () => {
  const { page, boHits } = await beforeBosMove({ screen: 'phone' });
  assert.match(await page.locator('#prompt').innerText(), /Bo’s turn/);
  await boHits();
  await page.locator('[data-my-turn]').waitFor();
  assert.equal(await travelling(page), 0);
  assert.equal(await page.locator('.trail.last').count(), 2);
  assert.equal(await page.locator('#prompt p').innerText(), 'Bo hit your peg back to start.');
  const spoken = await page.locator('.game').getByRole('log').locator('p').allTextContents();
  assert.equal(spoken[0], `${IN_WORDS} Bo’s peg, Blue come-out, goes to Yellow corner.`);
  assert.match(spoken[1], /Your turn/);
});

test('my turn tells of every hit on my pegs since my last, and the board marks where', async () => {
  const hands = [
    ['3S', '4C'],
    ['10D', '2D'],
    ['10S', '2S'],
    ['10C', '4C'],
  ];
  const position = { turn: 1, pegs: [['T36', 'T50'], ['T26'], ['T40']], hands };
  const page = await afterTurns(position, ['10D', '10S', '4C'], { screen: 'phone' });
  assert.match(
    await page.locator('#prompt').innerText(),
    /Bo hit your peg back to start\. Cy sent your peg to the in-spot/,
  );
  assert.match(await page.locator('.spoken').textContent(), /Bo hit your peg/);
  assert.equal(await page.locator('.burst').count(), 2);

  const cyFirst = { players: PLAYERS, turn: 2, pegs: [['T36', 'T50'], [], ['T40'], ['T26']], hands };
  const other = await afterTurns(cyFirst, ['10S', '10C'], { screen: 'phone' });
  assert.match(await other.locator('#prompt p').innerText(), /^Cy sent your peg .* Bo hit your peg back to start\.$/);

  const earlier = { turn: 3, pegs: [['T36', 'T50'], [], [], ['T26']], hands: hands.with(3, ['10C', '3C']) };
  const later = await afterTurns(earlier, ['10C', '3S', '2D', '2S', '3C'], { screen: 'phone' });
  assert.equal(await later.locator('#prompt p').innerText(), 'Dilarə played the 3 of clubs: 3 ahead.');
});

test('the victim of a swap is told, like the victim of a hit', async () => {
  const position = { ...BO_TO_HIT, hands: [['3S'], [], [], ['2D']], rules: { two: 'may_swap' } };
  const page = await afterTurns(position, [['2D', 'T10']]);
  assert.equal(await page.locator('.suffered').innerText(), 'Bo swapped your peg with another.');
  assert.match(await page.locator('.spoken').textContent(), /Bo swapped your peg/);
});

test('a television sees and hears the card, each hole, the hit and a peg reaching home', async () => {
  const position = { ...BO_TO_HIT, pegs: [['T36', 'T1'], [], [], ['T26']] };
  const { code, seats } = await stageAndConnect(pegs, position);
  const page = await pegs.visit(`/t/${code}?tv`, { reducedMotion: 'no-preference' });
  await page.locator('.board').waitFor();
  await listen(page);
  await page.locator('.prompt').click();
  await holdTimeouts(page);
  const called = page.locator('.hit-callout').textContent();
  await playCard(seats[3], '10D');
  assert.equal(await called, 'Bo hits Ann!');
  await playCard(seats[0], '3S', 'H1');
  const [CARD, STEP, HIT, HOME] = [1900, 740, 220, 523];
  await page.waitForFunction((last) => window.notes.includes(last), HOME);
  const heard = (await page.evaluate(() => window.notes)).filter((hz) => [CARD, STEP, HIT, HOME].includes(hz));
  assert.deepEqual(
    heard.filter((hz, i) => hz !== heard[i - 1]),
    [CARD, STEP, HIT, CARD, STEP, HOME],
  );
});

test('at the fast pace a peg’s walk is over before the next bot moves', async () => {
  const { page, ann, boHits } = await beforeBosMove({ reducedMotion: 'no-preference' });
  await ann.send({ type: 'set_options', pace: 'fast' });
  await freezeAnimations(page);
  await boHits();
  await page.locator('[data-my-turn]').waitFor();
  const ms = await page
    .locator('.peg[data-peg="15"]')
    .evaluate((peg) => peg.getAnimations()[0].effect.getTiming().duration);
  assert.ok(ms > 0 && ms <= 1200 / 4, `${ms} ms`);
});

test('a take-back stops the move being acted out, and leaves no trace of it on the board or in the log', async () => {
  const { page, ann, seats, boHits } = await beforeBosMove({ reducedMotion: 'no-preference' });
  await freezeAnimations(page);
  await boHits();
  await page.locator('[data-card="3S"].playable').waitFor();
  await seats[3].send({ type: 'take_back' });
  await ann.send({ type: 'answer_take_back', accept: true });
  await page.locator('#prompt').getByText('Bo’s turn').waitFor();
  await pegAt(page, 15, 'T26');
  await pegAt(page, 0, 'T36');
  assert.equal(await page.locator('.trail, .hit-callout').count(), 0);
  assert.doesNotMatch(await page.locator('.side-log').textContent(), /10 of diamonds/);
  await boHits();
  await page.locator('.suffered').waitFor();
});

test('someone with two colours sees whose cards are shown, the other hand and hits on either, and the board stays put', async () => {
  const hands = [['3S'], ['10D'], ['4H', 'JOKER', '9C'], ['2C']];
  const position = { players: ['Ann', 'Bo', 'Ann', 'Di'], pegs: [['T33'], ['T26'], ['T50']], hands };
  const { page, ann, seats } = await openStaged(pegs, position, { screen: 'phone' });
  const board = await page.locator('.board').elementHandle();
  assert.match(await page.locator('#prompt').innerText(), /^Your turn \(Red\): pick a card/);
  assert.equal(await page.locator('.shown-hand').innerText(), 'Red’s cards');
  assert.match(await page.locator('.other-hand').getAttribute('aria-label'), /^Yellow’s cards: .*4 of hearts/);
  assert.equal((await page.locator('.race-team.mine').textContent()).match(/ you/g).length, 2);
  await assertAccessible(page);

  await playCard(ann, '3S');
  await playCard(seats[1], '10D');
  await page.locator('#prompt').getByText('Your turn (Yellow)').waitFor();
  assert.equal(await page.locator('.suffered').innerText(), 'Red: Bo hit your peg back to start.');
  assert.equal(await page.locator('.shown-hand').innerText(), 'Yellow’s cards');
  assert.ok(await board.evaluate((element) => element.isConnected), 'the board was not drawn anew');
  await page.locator('[data-card="4H"]').click();
  assert.match(await page.locator('#prompt').innerText(), /^4 ahead\n/);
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
    await boHits();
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
  const position = {
    ...BO_TO_HIT,
    turn: 2,
    hands: [['3S'], [], ['4C'], ['10D']],
    pegs: [['T36', 'T10'], [], [], ['T26']],
  };
  const page = await afterTurns(position, ['4C', '10D'], { reducedMotion: 'no-preference' });
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Animation.setPlaybackRate', { playbackRate: 0 });
  await page.keyboard.press('r');
  await pegAt(page, 0, 'T36');
  await page.locator('#prompt').getByText('Bo played').waitFor();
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
  assert.deepEqual(await page.locator('dialog ol li').allInnerTexts(), [
    IN_WORDS,
    'Cy discarded the 4 of clubs.',
    'Bo is the dealer.',
  ]);
});

test('acting out what happened puts back a card that was ready to be played', async () => {
  const page = await afterTurns(BO_TO_HIT, ['10D']);
  await page.locator('[data-card="3S"]').click();
  assert.ok(await page.locator('.confirm').isEnabled());
  await holdTimeouts(page);
  await page.keyboard.press('l');
  await page.getByRole('button', { name: 'What happened since my turn' }).click();
  await page.locator('#prompt').getByText('What happened since my turn').waitFor();
  assert.equal(await page.locator('.confirm:visible, .hand [aria-pressed=true]').count(), 0);
});

test('the table shows my team, its progress, who is offline and the time left', async () => {
  const { page, ann, seats } = await beforeBosMove();
  const percent = ann.view.game.progress[0];
  assert.match(
    await page.locator('.race-team.mine').innerText(),
    new RegExp(`Your team\\s+Ann you\\s+Cy\\s+${percent}%`),
  );
  await ann.send({ type: 'configure', turn_seconds: 600 });
  seats[3].close();
  await page.locator('#prompt').getByText('Bo’s turn · offline').waitFor();
  assert.match(await page.getByRole('timer').innerText(), /^(10:00|9:\d\d)$/);

  // Only a cluster that has lost its bus doesn't know who is connected, so that is added to what this server says.
  await page.routeWebSocket(/\/ws$/, (socket) =>
    socket
      .connectToServer()
      .onMessage((text) => socket.send(text.replace('"presence_unknown":false', '"presence_unknown":true'))),
  );
  await page.reload();
  await page.locator('.plate').first().waitFor();
  assert.equal(await page.locator('.plate.offline').count(), 0);
});

test('a first game teaches the goal and each card once, and its tips can be ended', async () => {
  const position = { pegs: [['T20']], hand: ['8S', '3C', '4C', 'KH'] };
  const { page } = await openStaged(pegs, position, { screen: 'phone', touch: true, firstGame: true });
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
  const page = await afterTurns(BO_TO_HIT, ['10D'], { firstGame: true });
  const lesson = page.locator('[data-lesson=goal]');
  for (const [screen, viewport] of Object.entries({ ...SCREENS, small: { width: 375, height: 553 } })) {
    await resize(page, viewport);
    const tip = await lesson.boundingBox();
    for (const part of ['.stage', '.prompt', '.hand', '.controls']) {
      const { x, y, width, height } = await page.locator(part).boundingBox();
      assert.ok(tip.y + tip.height <= y || tip.x >= x + width, `${part} on a ${screen} screen`);
      assert.ok(y + height <= viewport.height, `${part} is cut off on a ${screen} screen`);
    }
  }
  const goOn = await holdTimeouts(page);
  await page.getByRole('button', { name: 'What happened?' }).click();
  await lesson.waitFor({ state: 'hidden' });
  await goOn();
  await lesson.waitFor();
});
