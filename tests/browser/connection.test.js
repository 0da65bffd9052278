import assert from 'node:assert/strict';
import { test } from 'node:test';
import { isCurrent, mouse, named, sees, showsGame } from './support/hands.js';
import { setUp } from './support/index.js';
import { takeTurn } from './support/play.js';
import { startProxy } from './support/proxy.js';
import { gameOfTwo, heardOf, playToTurnOf } from './support/tables.js';

const pegs = setUp();

const OFFLINE = 'Offline. Reconnecting…';
const isLive = (page) => page.locator('.trouble:empty').waitFor({ state: 'attached' });
const movesOf = (mover, witness) =>
  [...heardOf(witness, 'play'), ...heardOf(witness, 'discard')].filter(({ seat }) => seat === mover.seat).length;

async function confirmHint(page) {
  await page.locator('.tool.hint').click();
  await page.locator('.confirm:enabled').waitFor();
  return () => page.locator('.confirm:enabled').click();
}

/** Opens a seat with `change(message)` rewriting what the page hears from the real server. */
async function openRewritten({ code, token }, change) {
  const page = await pegs.newPage();
  await page.routeWebSocket(/\/ws$/, (socket) => {
    socket.connectToServer().onMessage((text) => socket.send(JSON.stringify(change(JSON.parse(text)))));
  });
  await page.goto(`${pegs.server.url}/t/${code}#token=${token}`, { waitUntil: 'commit' });
  return page;
}

/** Opens a seat behind a proxy, with the page's clock stopped, so that only the test moves it. */
async function openWithStoppedClock(seat, context) {
  const proxy = await startProxy(pegs.server, context);
  const page = await pegs.newPage();
  await page.clock.install();
  await page.goto(`${proxy.origin}/t/${seat.code}#token=${seat.token}`);
  await showsGame(page);
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 8000);
  return { page, proxy };
}

for (const signal of ['SIGKILL', 'SIGTERM']) {
  test(`after the server stops by ${signal} the page says so, and then plays on by itself`, async () => {
    const { ann } = await gameOfTwo(pegs);
    const page = await pegs.open(ann);
    await pegs.server.kill(signal);
    await sees(page, OFFLINE);
    await pegs.server.start();
    await isLive(page);
    await ann.connect();
    await takeTurn(page);
    await ann.until(() => movesOf(ann, ann) === 1);
  });
}

test('a page whose socket died silently is current within two seconds of waking', async (context) => {
  const { ann, bo } = await gameOfTwo(pegs);
  const { page, proxy } = await openWithStoppedClock(bo, context);
  proxy.lose('up', 'down');
  await playToTurnOf(bo, [ann, bo]);
  await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
  await page.clock.runFor(1000);
  await isCurrent(page, bo);
});

test('a slow socket is kept on waking: untouched at a round trip of 900 ms, and later if it still answers first', async () => {
  const { ann, bo } = await gameOfTwo(pegs);
  const page = await pegs.newPage();
  const sockets = [];
  let holding = false;
  await page.routeWebSocket(/\/ws$/, (route) => {
    const held = [];
    sockets.push({ release: () => held.splice(0).forEach((text) => route.send(text)) });
    route.connectToServer().onMessage((text) => (holding ? held.push(text) : route.send(text)));
  });
  await page.clock.install();
  await page.goto(`${pegs.server.url}/t/${ann.code}#token=${ann.token}`);
  await showsGame(page);
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 8000);

  for (const [roundTripMs, opened] of [
    [900, 1],
    [1800, 2],
  ]) {
    holding = true;
    await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
    await page.clock.runFor(roundTripMs);
    holding = false;
    sockets[0].release();
    await bo.send({ type: 'chat', text: `after ${roundTripMs}` });
    await sees(page.locator('.bar-said'), `after ${roundTripMs}`);
    await page.clock.runFor(9000);
    assert.deepEqual([sockets.length, await page.locator('.trouble').textContent()], [opened, '']);
  }
});

test('a move on a dead socket gets through within five seconds, even while news still arrives on it', async (context) => {
  const { ann, bo } = await gameOfTwo(pegs);
  const { page, proxy } = await openWithStoppedClock(ann, context);
  const confirm = await confirmHint(page);
  proxy.lose('up');
  await confirm();
  await page.clock.runFor(1500);
  await bo.send({ type: 'chat', text: 'Your turn' });
  await sees(page.locator('.bar-said'), 'Your turn');
  await page.clock.runFor(1000);
  await bo.until(({ game }) => game.turn === bo.seat);
});

test('the turn timer keeps the server’s time when the device’s clock is set, and when it has slept', async () => {
  const { ann } = await gameOfTwo(pegs);
  await ann.send({ type: 'configure', turn_seconds: 3600 });
  const page = await pegs.open(ann);
  const timer = page.getByRole('timer');
  for (const clock of ['Date', 'performance']) {
    const asked = page.waitForResponse(/healthz/);
    await page.evaluate((name) => {
      const now = window[name].now.bind(window[name]);
      window[name].now = () => now() + 1_800_000;
    }, clock);
    await asked;
    await timer
      .filter({ hasNotText: await timer.textContent() })
      .filter({ hasText: /^5\d:/ })
      .waitFor();
  }
});

test('a page sent on by a node that is too old for the table says so, and tries another address', async () => {
  const { ann } = await gameOfTwo(pegs);
  const page = await pegs.newPage();
  const queries = [];
  let upgraded = false;
  await page.routeWebSocket(/\/ws/, (socket) => {
    queries.push(new URL(socket.url()).search);
    if (upgraded) return socket.connectToServer();
    socket.onMessage(() => {
      socket.send(JSON.stringify({ type: 'error', code: 'unavailable', reason: 'table_too_new', message: '' }));
      socket.close({ code: 1013 });
    });
  });
  await page.goto(`${pegs.server.url}/t/${ann.code}#token=${ann.token}`);
  await sees(page, 'The server is being updated.');
  upgraded = true;
  await showsGame(page);
  assert.deepEqual(queries.slice(0, 2), ['', '?retry=1']);
});

test('a chat line written offline shows as waiting, and is said once after a reload', async (context) => {
  const { ann, bo } = await gameOfTwo(pegs);
  const proxy = await startProxy(pegs.server, context);
  const page = await pegs.open(ann, { origin: proxy.origin });
  await mouse.press(page, 'Chat');
  await mouse.type(page, 'Write a message', 'Back soon');
  proxy.unplug();
  await sees(page, OFFLINE);
  await mouse.press(page, 'Send');
  await sees(page.locator('.chat'), 'Waiting to send: Back soon');
  const address = page.url();
  await page.goto('about:blank');
  proxy.restore();
  await page.goto(address);
  await bo.until(() => heardOf(bo, 'chat').length > 0);
  await page.reload();
  await mouse.press(page, 'Chat', 'Thanks!');
  await bo.until(() => heardOf(bo, 'chat').length > 1);
  assert.deepEqual(
    heardOf(bo, 'chat').map(({ text }) => text),
    ['Back soon', 'Thanks!'],
  );
});

test('a socket that stays silent is replaced without anyone touching the page', async (context) => {
  const { ann, bo } = await gameOfTwo(pegs);
  const { page, proxy } = await openWithStoppedClock(bo, context);
  proxy.lose('up', 'down');
  await playToTurnOf(bo, [ann, bo]);
  await page.clock.runFor(26_000);
  await isCurrent(page, bo);
});

for (const [lost, what] of [
  ['up', 'the move'],
  ['down', 'its answer'],
]) {
  test(`a move confirmed as the line drops is played exactly once, when ${what} is lost`, async (context) => {
    const { ann, bo } = await gameOfTwo(pegs);
    const proxy = await startProxy(pegs.server, context);
    const page = await pegs.open(ann, { origin: proxy.origin });
    const before = movesOf(ann, bo);
    const confirm = await confirmHint(page);
    proxy.lose(lost);
    await confirm();
    if (lost === 'down') await bo.until(() => movesOf(ann, bo) > before);
    proxy.unplug();
    await sees(page, OFFLINE);
    proxy.restore();
    await bo.until(({ game }) => game.turn === bo.seat);
    await isCurrent(page, bo);
    // Commands are answered in order, so by now the repeated move has been.
    await mouse.press(page, 'Chat', 'Thanks!');
    await bo.until(() => heardOf(bo, 'chat').length > 0);
    assert.equal(movesOf(ann, bo), before + 1);
    assert.deepEqual(await page.locator('.toast').allTextContents(), []);
  });
}

test('a chat line whose answer is lost is not said twice, and other commands fail plainly while offline', async (context) => {
  const { ann, bo } = await gameOfTwo(pegs);
  const proxy = await startProxy(pegs.server, context);
  const page = await pegs.open(ann, { origin: proxy.origin });
  await mouse.press(page, 'Menu', 'Close', 'Chat');
  await named(page, 'Sorry!').waitFor();
  proxy.lose('down');
  await mouse.press(page, 'Sorry!');
  await bo.until(() => heardOf(bo, 'chat').length === 1);
  proxy.unplug();
  await sees(page, OFFLINE);
  await mouse.press(page, 'Menu', 'Pause the game');
  await sees(page, 'The server can’t be reached.');
  await mouse.press(page, 'Chat', 'Thanks!');
  proxy.restore();
  await bo.until(() => heardOf(bo, 'chat').length > 1);
  assert.deepEqual(
    heardOf(bo, 'chat').map(({ text }) => text),
    ['Sorry!', 'Thanks!'],
  );
  assert.equal(bo.view.table.paused, false);
});

test('while the store is unavailable the page says so and tries again, and nothing is doubled', async () => {
  const { ann, bo } = await gameOfTwo(pegs);
  let failing = true;
  let answers = 0;
  const page = await openRewritten(ann, (message) => {
    if (message.type !== 'ok' || message.id === 0) return message;
    answers++;
    return failing
      ? { type: 'error', id: message.id, code: 'unavailable', message: 'no answer to the commit' }
      : message;
  });
  await mouse.press(page, 'Chat', 'Good luck!');
  await sees(page, 'The server can’t save just now.');
  failing = false;
  await isLive(page);
  await page.locator('.game-frame:not(.disconnected)').waitFor();
  assert.ok(answers > 1);
  await bo.send({ type: 'ping' });
  assert.equal(heardOf(bo, 'chat').length, 1);
});

test('a page reloads for a new build, but not again and again', async () => {
  const { ann } = await gameOfTwo(pegs);
  let snapshots = 0;
  const page = await openRewritten(ann, (message) =>
    message.type === 'snapshot' && ++snapshots ? { ...message, build: 'newer' } : message,
  );
  await page.waitForFunction(() => performance.getEntriesByType('navigation')[0].type === 'reload');
  await takeTurn(page);
  assert.equal(snapshots, 2);
});

test('a tab pushed out by eight newer ones waits until it is wanted', async () => {
  const { ann } = await gameOfTwo(pegs);
  const page = await pegs.open(ann);
  for (let tab = 0; tab < 8; tab++) await pegs.connect(ann);
  await sees(page, 'too many other tabs');
  await mouse.press(page, 'Play here');
  await isLive(page);
  assert.ok((await takeTurn(page)) > 0);
});
