import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { doubleTap } from './support/hands.js';
import { World } from './support/index.js';
import { press } from './support/play.js';
import { crowded, firstAction, stageAndConnect } from './support/staged.js';
import { boxOf, steady } from './support/steady.js';

// A new browser profile costs more than any of these tests, so they share one page.
const pegs = new World();
let page;
before(async () => {
  await pegs.start();
  page = await pegs.newPage({ screen: 'phone', touch: true });
});
after(() => pegs.reset().finally(() => pegs.stop()));

const play = (card, ...steps) => ({ kind: 'play', card, steps: steps.map(([peg, to]) => ({ peg, to })) });

async function stage(position, by = 'tap', on = page) {
  const { code, tokens, ann, seats } = await stageAndConnect(pegs, position);
  await on.goto(`${pegs.server.url}/t/${code}#token=${tokens[0]}`);
  await on.locator('.game[data-my-turn]').waitFor();
  return {
    page: on,
    ann,
    seats,
    sent: () => firstAction(ann),
    card: (card) => press(on.locator(`[data-card="${card}"]`), by),
    peg: (name) => press(on.locator('.markers').getByRole('button', { name }), by),
    button: (name) => press(on.locator('.game').getByRole('button', { name, exact: true }), by),
    prompt: () => on.locator('#prompt').innerText(),
    spoken: () => on.locator('.spoken p').last().textContent(),
    chips: () => on.locator('.chip').evaluateAll((chips) => chips.map((chip) => chip.ariaLabel ?? chip.textContent)),
  };
}

for (const by of ['tap', 'keyboard']) {
  test(`an ordinary move is card, peg and Play, and its preview shows the path and the hit (${by})`, async () => {
    const table = await stage({ pegs: [['T8', 'T30'], ['T13']], hand: ['5H'] }, by);
    await table.card('5H');
    await table.peg(/red come-out/i);
    assert.match(await table.prompt(), /5 ahead, sends Bo to start/);
    const holes = await table.page.locator('.preview:not(.hit) .trail-holes').getAttribute('d');
    assert.equal(holes.split('M').length - 1, 6);
    assert.equal(await table.page.locator('.preview .burst').count(), 1);
    assert.equal(table.ann.view.game.pegs[0], 'T8');
    await table.button('Play');
    assert.deepEqual(await table.sent(), play('5H', [0, 'T13']));
  });

  test(`a split offers only the distances that can be completed, and each step can be taken back (${by})`, async () => {
    const table = await stage({ pegs: [['T20', 'H2']], hand: ['7H'] }, by);
    await table.card('7H');
    await table.peg(/blue side/i);
    assert.deepEqual(await table.chips(), ['4 ahead', '5 ahead', '6 ahead', '7 ahead']);
    await table.button('5 ahead');
    assert.match(await table.prompt(), /5 ahead, 2 ahead/);
    await table.button('Back');
    assert.match(await table.prompt(), /^7 ahead/);
    await table.button('Back');
    assert.match(await table.prompt(), /Pick a peg/);
    await table.button('Back');
    assert.match(await table.prompt(), /pick a card/);
    await table.card('7H');
    await table.peg(/home hole 2/);
    await table.button('3 ahead');
    await table.button('Play');
    assert.deepEqual(await table.sent(), play('7H', [1, 'H5'], [0, 'T24']));
  });

  test(`a joker with dozens of targets asks whose peg first (${by})`, async () => {
    const table = await stage({ size: 8, pegs: crowded(8), hand: ['JOKER'] }, by);
    await table.card('JOKER');
    await table.peg(/in start/);
    assert.equal((await table.chips()).length, 7);
    await table.button('Cy, a teammate');
    await table.peg(/Cy’s peg, yellow come-out/i);
    assert.match(await table.prompt(), /sends Cy to the in-spot/);
    await table.button('Play');
    assert.deepEqual(await table.sent(), play('JOKER', [4, 'T44']));
  });

  test(`home is proposed, and carrying on past it is offered with a warning (${by})`, async () => {
    const table = await stage({ pegs: [['T1']], hand: ['4C'] }, by);
    await table.card('4C');
    assert.match(await table.prompt(), /4 into home/);
    assert.equal(await table.page.locator('.overshoot').count(), 0);
    await table.button('4 ahead, past home');
    assert.match(await table.prompt(), /goes past the way home/);
    assert.equal(await table.page.locator('.overshoot').count(), 1);
    await table.button('Play');
    assert.deepEqual(await table.sent(), play('4C', [0, 'T5']));
  });

  test(`a forced discard is explained (${by})`, async () => {
    const table = await stage({ hand: ['3C', '5D'] }, by);
    assert.match(await table.prompt(), /None of your cards can move/);
    await table.card('5D');
    await table.button('Discard');
    assert.deepEqual(await table.sent(), { kind: 'discard', card: '5D' });
  });
}

test('a finished player moves a teammate’s pegs, in two taps when the card has one move', async () => {
  const table = await stage({ pegs: [['H1', 'H2', 'H3', 'H4', 'H5'], [], ['T50']], hand: ['3S'] });
  assert.match(await table.prompt(), /Moving pegs for Cy/);
  await table.card('3S');
  await table.button('Play');
  assert.deepEqual(await table.sent(), play('3S', [10, 'T53']));
});

test('a 9 splits into a part backward and a part forward', async () => {
  const table = await stage({ pegs: [['T20', 'T40', 'T55']], hand: ['9D'], rules: { nine: 'must_split' } });
  assert.match(await table.page.locator('.hand').innerText(), /Ahead and back/);
  await table.card('9D');
  await table.peg(/blue side/i);
  await table.button('3 back');
  assert.match(await table.prompt(), /second peg: 6 ahead/);
  await table.peg(/green side/i);
  await table.button('Play');
  assert.deepEqual(await table.sent(), play('9D', [0, 'T17'], [2, 'T61']));
});

test('a 2 goes ahead unless a peg to swap with is picked', async () => {
  const table = await stage({ pegs: [['T20'], ['T40']], hand: ['2D'], rules: { two: 'may_swap' } });
  await table.card('2D');
  assert.match(await table.prompt(), /^2 ahead/);
  await table.peg(/Bo’s peg/);
  assert.match(await table.prompt(), /swaps places with Bo/i);
  await table.button('Play');
  assert.deepEqual(await table.sent(), play('2D', [0, 'T40'], [5, 'T20']));
});

test('under the mercy rule a card may bring a peg out instead of being discarded', async () => {
  const table = await stage({ hand: ['5D'], rules: { mercy: 2 }, discards: 2 });
  assert.match(await table.prompt(), /come out or discard.*mercy/s);
  await table.card('5D');
  assert.deepEqual(await table.chips(), ['Discard']);
  await table.peg(/in start/);
  await table.button('Play');
  assert.deepEqual(await table.sent(), play('5D', [0, 'T8']));
});

test('a tap beside a peg on the board picks it, and news from the table leaves the choice alone', async () => {
  const table = await stage({ size: 8, pegs: [['T8', 'T70']], hand: ['AH'] });
  await table.card('AH');
  const { x, y } = await boxOf(table.page.locator('.peg[data-peg="1"]'));
  await table.page.touchscreen.tap(x - 8, y);
  table.seats[1].close();
  await table.page.locator('.plate.offline').waitFor();
  await table.button('Play');
  assert.deepEqual(await table.sent(), play('AH', [1, 'T71']));
});

test('a move is sent once however often Play is pressed, and a refusal gives the turn back with its reason', async () => {
  const own = await pegs.newPage();
  let acts = 0;
  // The page sends only legal moves, so this one is changed on its way for the server to refuse.
  await own.routeWebSocket(/\/ws$/, (socket) => {
    const server = socket.connectToServer();
    socket.onMessage((text) => {
      const message = JSON.parse(text);
      if (message.type === 'act') acts++;
      server.send(message.type === 'act' ? JSON.stringify({ ...message, action: play('3S', [0, 'T11']) }) : text);
    });
  });
  const table = await stage({ pegs: [['T8', 'T10']], hand: ['3S'] }, 'click', own);
  await table.card('3S');
  await own.locator('.confirm').evaluate((button) => [button.click(), button.click()]);
  await own.locator('[data-my-turn] #prompt').getByText('A peg of the same colour is in the way').waitFor();
  assert.equal(acts, 1);
});

test('once a peg is picked nothing points at another, and a tap on another still changes to it', async () => {
  const table = await stage({ pegs: [['T8', 'T10', 'T12']], hand: ['AH'] });
  const rivals = table.page.locator('.marker[aria-pressed=false]');
  const opacities = () => rivals.evaluateAll((all) => all.map((marker) => getComputedStyle(marker).opacity));
  await table.card('AH');
  assert.deepEqual(await opacities(), ['1', '1', '1']);
  await table.peg(/come-out/);
  assert.deepEqual(await opacities(), ['0', '0']);
  assert.equal(await table.page.locator('.options > svg path').getAttribute('d'), '');
  const { x, y, width, height } = await boxOf(table.page.locator('.peg[data-peg="2"]'));
  await table.page.touchscreen.tap(x + width / 2, y + height / 2);
  await table.button('Play');
  assert.deepEqual(await table.sent(), play('AH', [2, 'T13']));
});

test('a tap on or near a number on the track picks that distance, and missing numbers are explained', async () => {
  for (const beside of [0, 16]) {
    const table = await stage({ pegs: [['T8', 'T14'], ['T10']], hand: ['7H'] });
    await table.card('7H');
    await table.peg(/come-out/);
    assert.match(await table.prompt(), /Tap a number, on the track or the keypad\. Missing numbers/);
    const { x, y, width, height } = await boxOf(table.page.locator('.count-label', { hasText: '3' }));
    await table.page.touchscreen.tap(x + width / 2, y + height / 2 + beside);
    assert.match(await table.prompt(), /^3 ahead, 4 ahead/);
  }
});

test('when only a joker can move, the heading offers it as well as a discard', async () => {
  const table = await stage({ pegs: [[], ['T30']], hand: ['JOKER', '3C'] });
  assert.match(await table.prompt(), /^Your turn: joker or discard/);
});

test('a picked peg’s ring gives way to the preview', async () => {
  const table = await stage({ pegs: [['T12', 'T46']], hand: ['2H'] });
  await table.card('2H');
  assert.equal(await table.page.locator('.marker.on-peg').count(), 2);
  await table.peg(/red side/i);
  assert.equal(await table.page.locator('.marker[aria-pressed=true]').isVisible(), false);
});

test('a joker’s targets are ringed as teammates or opponents, and a ring that stands apart shows its peg', async () => {
  const table = await stage({ pegs: [[], ['T30', 'T31'], ['T45']], hand: ['JOKER'] });
  await table.card('JOKER');
  await table.peg(/in start/);
  assert.match(await table.prompt(), /Solid ring: an opponent.*a teammate/);
  assert.match(await table.page.locator('.marker.teammate').getAttribute('aria-label'), /^Cy’s peg/);
  assert.equal(await table.page.locator('.marker.opponent:not(.on-peg) [data-colour=blue]:visible').count(), 2);
});

test('a joker that would bounce rings each teammate, not the mover’s own peg, and is called a bounce', async () => {
  const position = { size: 8, pegs: [['T30', 'H2', 'H3', 'H4', 'H5'], [], ['T39'], [], ['T75']], hand: ['JOKER'] };
  const table = await stage({ ...position, rules: { partner_on_in_spot: 'bounces' } });
  await table.card('JOKER');
  await table.peg(/^Ann’s peg/);
  const labels = await page.locator('.marker').evaluateAll((all) => all.map((marker) => marker.ariaLabel));
  assert.deepEqual(labels, [
    'Cy’s peg, Yellow in-spot. Cy is a teammate. a jump, bounces off Cy to its own in-spot.',
    'Eli’s peg, Purple in-spot. Eli is a teammate. a jump, bounces off Eli to its own in-spot.',
  ]);
  assert.match(await table.prompt(), /bounces the peg to its own/);
  await table.peg(/^Eli/);
  assert.match(await table.prompt(), /bounces off Eli/);
  assert.equal(await page.locator('.burst').count(), 0);
  await table.button('Play');
  assert.deepEqual(await table.sent(), play('JOKER', [0, 'T75']));
  await page.locator('#prompt').getByText('Ann played the joker: a jump, bounces off Eli').waitFor();
  assert.equal(await page.locator('.hit-callout').count(), 0);
});

test('under the mercy rule a card’s caption, its help and the guide all say that it comes out', async () => {
  const learner = await pegs.newPage({ firstGame: true });
  const table = await stage({ hand: ['7D', '6C', '8S'], rules: { mercy: 2 }, discards: 2 }, 'click', learner);
  const taught = [];
  for (const lesson = learner.locator('[data-lesson]'); await lesson.count();) {
    taught.push(await lesson.getAttribute('data-lesson'));
    await learner.locator('.coach-next').press('Enter');
  }
  assert.deepEqual(taught, ['goal', 'turn', 'discard', 'mercy']);
  assert.match(await learner.locator('[data-card="6C"]').innerText(), /Come out/);
  await table.card('6C');
  assert.match(await table.prompt(), /On this turn it brings a peg out of start/);
});

test('a swap of a teammate’s peg names its owner, and its target is not ringed as a hit', async () => {
  const table = await stage({
    pegs: [[], ['T40'], ['T50']],
    hand: ['2D'],
    rules: { two: 'may_swap', team_pegs: true },
  });
  await table.card('2D');
  assert.equal(await page.locator('.marker.swap').count(), 1);
  assert.equal(await page.locator('.marker:is(.opponent, .teammate)').count(), 0);
  await table.peg(/^Bo’s peg/);
  assert.match(await table.prompt(), /^Swaps Cy’s peg with Bo’s/i);
});

test('during a split a digit chooses that number, and never another card', async () => {
  const table = await stage({ pegs: [['T20', 'T40', 'T55']], hand: ['7H', '3C', '5C', '6C'] }, 'keyboard');
  const picked = () => page.locator('.hand [aria-pressed=true]').getAttribute('data-card');
  for (const key of ['1', 'Enter', '4']) await page.keyboard.press(key);
  assert.match(await table.prompt(), /second peg: 3 ahead/);
  assert.match(await table.spoken(), /Ann’s peg, Blue side, hole 2, goes to Blue side, hole 6\./);
  await page.keyboard.press('2');
  assert.equal(await picked(), '7H');
  await page.keyboard.press('Enter');
  assert.match(await table.spoken(), /hole 6\. Ann’s peg, Yellow side, hole 4, goes to Yellow side, hole 7\./);
  await page.keyboard.press('Enter');
  assert.deepEqual(await table.sent(), play('7H', [0, 'T24'], [1, 'T43']));
});

test('a digit that goes both ways takes each in turn', async () => {
  const table = await stage({ pegs: [['T20', 'T40']], hand: ['9H'], rules: { nine: 'must_split' } }, 'keyboard');
  for (const key of ['1', 'Enter', '4']) await page.keyboard.press(key);
  assert.match(await table.prompt(), /^4 ahead, 5 back/);
  await page.keyboard.press('4');
  assert.match(await table.prompt(), /^4 back, 5 ahead/);
});

test('a double tap on a split’s number picks no card, though the hand comes back under the finger', async () => {
  const hand = ['9D', '3C', '4C', '5C', '6C', '10C'];
  const table = await stage({ pegs: [['T20', 'T40', 'T55']], hand, rules: { nine: 'must_split' } });
  await table.card('9D');
  await table.peg(/blue side/i);
  assert.equal(await doubleTap(page.locator('.tray').getByRole('button', { name: '3 back' })), 1);
  assert.equal(await page.locator('.hand [aria-pressed=true]').getAttribute('data-card'), '9D');
  assert.match(await table.prompt(), /second peg: 6 ahead/);
});

test('a quick player’s card, peg and Play all get through without a pause', async () => {
  const table = await stage({ pegs: [['T8', 'T30']], hand: ['3C', '4C', '5C', '6C', '9C', '10C'] });
  await steady(page);
  for (const selector of ['[data-card="9C"]', '.marker', '.confirm']) {
    const { x, y, width, height } = await page.locator(selector).first().boundingBox();
    await page.touchscreen.tap(x + width / 2, y + height / 2);
  }
  assert.deepEqual(await table.sent(), play('9C', [0, 'T17']));
});

test('shortcuts work in capitals and after Rules is closed, and a hint is spoken with its card, peg and target', async () => {
  const table = await stage({ pegs: [['T8'], ['T13']], hand: ['5H'] }, 'keyboard');
  await page.getByRole('button', { name: 'Rules' }).press('Enter');
  await page.getByRole('dialog').press('Escape');
  await page.getByRole('dialog').first().waitFor({ state: 'detached' });
  await page.keyboard.press('Shift+H');
  await page.locator('.confirm:enabled:focus').waitFor();
  assert.equal(
    await table.spoken(),
    '5 of hearts: 5 ahead, sends Bo to start. Ann’s peg, Red come-out, goes to Red side, hole 13. Bo is an opponent. Hint: This move sends Bo’s peg back to start, which costs it 59 holes. There is no other move.',
  );
});

test('the focus returns to the cards when a paused game is resumed', async () => {
  const table = await stage({ pegs: [['T8']], hand: ['5H'] }, 'keyboard');
  await table.seats[1].send({ type: 'pause', on: true });
  await page.getByRole('button', { name: 'Resume' }).press('Enter');
  await page.locator('.hand-card.playable:focus').waitFor();
});

test('the warning about passing home leaves the offer to split', async () => {
  const table = await stage({ pegs: [['T2', 'T30']], hand: ['7H'] });
  await table.card('7H');
  await table.peg(/red side/i);
  assert.match(await table.prompt(), /past the way home! Press Play, or tap a number to split/);
});
