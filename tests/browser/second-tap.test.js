import assert from 'node:assert/strict';
import { test } from 'node:test';
import { doubleTap, named, sees, showsLobby, topmost, touch, unfold } from './support/hands.js';
import { setUp } from './support/index.js';
import { boxOf } from './support/steady.js';

const pegs = setUp();

const openDialogs = (page) => page.locator('dialog[open]');

async function lobbyOfTwo(options = touch.pageOptions) {
  const ann = await pegs.createTable();
  await pegs.join(ann.code, 'Bo');
  const page = await pegs.open(ann, options);
  await showsLobby(page);
  return { ann, page };
}

for (const [name, before, dialogs] of [
  ['Done', ['Make your own rule sheet'], 0],
  ['Table settings', [], 1],
  ['Change: Bo', [], 1],
]) {
  test(`a double tap on "${name}" presses nothing that appears under the finger`, async () => {
    const { ann, page } = await lobbyOfTwo();
    const table = structuredClone((await ann.until((view) => view.table.seats[1]?.connected)).table);
    await touch.press(page, ...before);
    await unfold(topmost(page), name);
    const appeared = () => page.waitForFunction((n) => document.querySelectorAll('dialog[open]').length === n, dialogs);
    assert.equal(await doubleTap(named(page, name), appeared), 1);
    assert.equal(await openDialogs(page).count(), dialogs);
    await ann.send({ type: 'ping' });
    assert.deepEqual(ann.view.table, table);
  });
}

test('a second tap that a busy device delivers late is ignored too', async () => {
  const { page } = await lobbyOfTwo();
  const chat = page.locator('.bar [data-key=chat]');
  const { x, y, width, height } = await boxOf(chat);
  const input = await page.context().newCDPSession(page);
  async function tapMadeAt(timestamp) {
    const clicked = await page.evaluateHandle(() => ({
      done: new Promise((resolve) => addEventListener('click', () => resolve(), { capture: true, once: true })),
    }));
    const touchPoints = [{ x: x + width / 2, y: y + height / 2 }];
    await input.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints, timestamp });
    await input.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [], timestamp });
    await clicked.evaluate(({ done }) => done);
    await page.locator('.tap-shield').first().waitFor({ state: 'detached' });
  }
  const start = Date.now() / 1000;
  await tapMadeAt(start);
  await page.locator('.chat').waitFor();
  await tapMadeAt(start + 0.25);
  assert.equal(await chat.getAttribute('aria-expanded'), 'true');
  await tapMadeAt(Date.now() / 1000);
  assert.equal(await chat.getAttribute('aria-expanded'), 'false');
});

test('a button that waits for the server shows it, also after a redraw, and sends once', async () => {
  const ann = await pegs.createTable();
  const page = await pegs.newPage();
  const held = [];
  await page.routeWebSocket(/\/ws/, (socket) => {
    const server = socket.connectToServer();
    socket.onMessage((text) => (text.includes('add_bot') ? held.push(() => server.send(text)) : server.send(text)));
  });
  await page.goto(`${pegs.server.url}/t/${ann.code}#token=${ann.token}`);
  await unfold(topmost(page), 'Add bot: Seat 4');
  const add = named(page, 'Add bot: Seat 4');
  await add.press('Enter');
  await pegs.join(ann.code, 'Bo');
  await sees(page, 'Bo');
  assert.equal(await add.getAttribute('aria-busy'), 'true');
  await page.keyboard.press('Enter');
  await named(page, 'Sit here: Seat 3').press('Enter');
  await ann.until(({ you }) => you.seat === 2);
  assert.equal(held.length, 1);
  held[0]();
  await named(page, 'Change: Bo').waitFor();
  await page.locator('[aria-busy]').first().waitFor({ state: 'detached' });
});

test('Back closes the topmost dialog, and leaves the screen in one press once none is open', async () => {
  const page = await pegs.visit('/', touch.pageOptions);
  await touch.press(page, /^Play with friends/);
  await touch.type(page, 'Your name', 'Ann');
  await touch.press(page, 'Make a table', 'Change: Ann', 'Change name');
  await openDialogs(page).nth(1).waitFor();
  for (const left of [1, 0]) {
    await page.goBack();
    await openDialogs(page).nth(left).waitFor({ state: 'detached' });
    assert.equal(await openDialogs(page).count(), left);
  }
  await touch.press(page, 'Change: Ann', 'Close');
  await page.locator('dialog').first().waitFor({ state: 'detached' });
  await page.evaluate(() => history.back());
  await sees(page, 'Play with friends');
});
