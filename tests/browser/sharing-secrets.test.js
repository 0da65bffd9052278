/** However a shared device goes from one person to another, neither sees anything of the other's. */

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { isCurrent, mouse, named, sees, showsGame, showsLobby } from './support/hands.js';
import { setUp } from './support/index.js';
import { takeTurn } from './support/play.js';
import { cardsShown, openTogether } from './support/sharing.js';
import { endByAgreement, gameOfTwo, playToTurnOf } from './support/tables.js';

const pegs = setUp();

const handOf = (seat) => seat.view.you.hand.toSorted();
const names = ({ view }) => Object.values(view.table.seats).map(({ name }) => name);
const linkOf = ({ code, token }) => `${pegs.server.url}/t/${code}${token ? `#token=${token}` : ''}`;

/** Counts the cards that the page draws, also those that are gone again before anyone could look. */
function countCards() {
  window.cardsDrawn = 0;
  const { setAttribute } = Element.prototype;
  Element.prototype.setAttribute = function (name, value) {
    if (name === 'data-card') window.cardsDrawn++;
    setAttribute.call(this, name, value);
  };
}

/** From now on this browser's pages count their cards. */
async function watchCards(page) {
  await page.context().addInitScript(countCards);
  await page.evaluate(countCards);
}

/** Ann and Bo share a device, and it is Ann's turn. */
async function couple() {
  const { ann, bo, code } = await gameOfTwo(pegs);
  const page = await openTogether(pegs, { code, tokens: [ann.token, bo.token] });
  await watchCards(page);
  return { ann, bo, code, page };
}

/** Waits for this person's cover, and checks that the page has drawn no card since it began to count. */
async function staysCovered(page, name) {
  await named(page, `Show ${name}’s cards`).waitFor();
  assert.deepEqual(await cardsShown(page), []);
  assert.equal(await page.evaluate(() => window.cardsDrawn), 0);
}

async function uncover(page, name, seat) {
  await mouse.press(page, `Show ${name}’s cards`);
  await page.locator('.hand-card').first().waitFor();
  assert.deepEqual(await cardsShown(page), handOf(seat));
}

async function newTab(page, url) {
  const tab = await page.context().newPage();
  await tab.goto(url);
  return tab;
}

/** Does what Safari does after a week, once the cookie is as `isReady` wants it, and opens `url` in a new tab. */
async function afterClearing(page, isReady, url) {
  const cookie = async () => (await page.context().cookies()).map(({ value }) => value).join();
  const patience = AbortSignal.timeout(60_000);
  while (!isReady(await cookie())) patience.throwIfAborted();
  await page.goto(`${pegs.server.url}/healthz`);
  await page.evaluate(() => localStorage.clear());
  return newTab(page, url);
}

async function answerRequest(host, accept) {
  const { table } = await host.until((view) => Object.keys(view.table.requests).length > 0);
  const [[id, request]] = Object.entries(table.requests);
  await host.send({ type: 'answer_request', request: Number(id), accept });
  return { kind: request.kind, name: request.name, seat: request.seat };
}

for (const [how, part] of Object.entries({
  'stops playing here': ({ page }) => mouse.press(page, 'Menu', 'Bo', 'Stop playing on this device'),
  'leaves the table': ({ page }) => mouse.press(page, 'Menu', 'Bo', 'Leave the table', 'Leave the table'),
  'is removed': ({ ann }) => ann.send({ type: 'remove', seat: 1 }),
  'is signed out by a new link': ({ ann }) => ann.send({ type: 'reissue', seat: 1 }),
})) {
  test(`when one of two ${how}, the other’s hand stays covered until they ask, and they ask only once`, async () => {
    const game = await couple();
    const { ann, page } = game;
    await part(game);
    await page.waitForFunction(() => history.state.sharing.length === 1);
    await staysCovered(page, 'Ann');
    await page.reload();
    await staysCovered(page, 'Ann');
    await uncover(page, 'Ann', ann);
    await takeTurn(page);
    assert.equal(await page.locator('.cover').count(), 0);
  });
}

test('one who stops with their cards showing hands over a cover, which Back and another tab keep', async () => {
  const { ann, bo, page } = await couple();
  const other = await newTab(page, linkOf(ann));
  await staysCovered(other, 'Ann');
  await uncover(page, 'Ann', ann);
  await mouse.press(page, 'Menu', 'Stop playing on this device');
  await named(page, 'Show Bo’s cards').waitFor();
  await page.evaluate(() => (window.cardsDrawn = 0));
  await mouse.press(page, 'Home');
  await sees(page, 'Play with friends');
  await page.goBack();
  await staysCovered(page, 'Bo');
  await uncover(page, 'Bo', bo);
  await other.reload();
  await staysCovered(other, 'Bo');
  await other.goto(`${linkOf({ code: ann.code })}?join`);
  await mouse.press(other, 'Continue as Ann');
  await staysCovered(other, 'Ann');
  await named(page, 'Show Bo’s cards').waitFor();
});

test('a hand is covered while a second person is added, waits to be let in, and is refused', async () => {
  const { ann, bo } = await gameOfTwo(pegs);
  const page = await pegs.open(bo);
  await page.locator('.hand-card').first().waitFor();
  await mouse.press(page, 'Menu', 'Add a player on this device');
  await mouse.type(page, 'Their name', 'Cy');
  assert.deepEqual(await cardsShown(page), []);
  await watchCards(page);
  await mouse.press(page, 'Ask for a seat');
  await sees(page, 'Cy: The host has been asked.');
  await staysCovered(page, 'Bo');
  await page.reload();
  await sees(page, 'Cy: The host has been asked.');
  await answerRequest(ann, false);
  await named(page, 'Never mind').waitFor({ state: 'detached' });
  await staysCovered(page, 'Bo');
  await uncover(page, 'Bo', bo);
});

test('two people with a tab each are both covered, between turns and when a tab is put away', async () => {
  const { ann, bo } = await gameOfTwo(pegs);
  const first = await pegs.open(ann);
  await first.locator('.hand-card').first().waitFor();
  await first.context().addInitScript(countCards);
  const second = await newTab(first, linkOf(bo));
  await staysCovered(second, 'Bo');
  await uncover(first, 'Ann', ann);
  await first.evaluate(() => {
    Object.defineProperty(document, 'hidden', { value: true, configurable: true });
    document.dispatchEvent(new Event('visibilitychange'));
    delete document.hidden;
  });
  await uncover(first, 'Ann', ann);
  await takeTurn(first);
  assert.deepEqual(await cardsShown(first), []);

  await mouse.press(second, 'Menu', 'Leave the table', 'Leave the table');
  await sees(second, 'Play with friends');
  await first.reload();
  await staysCovered(first, 'Ann');
});

test('no hand shows when a game ends, nor in the rematch', async () => {
  const { ann, bo, page } = await couple();
  await endByAgreement([ann, bo]);
  await page.locator('.result').waitFor();
  await ann.send({ type: 'rematch' });
  await bo.until(({ table }) => table.games === 2);
  await playToTurnOf(bo, [ann, bo]);
  await isCurrent(page, bo);
  await staysCovered(page, 'Bo');
});

test('a device that has lost its storage still knows that it is shared, however it comes back', async () => {
  const { ann, bo, code, page } = await couple();
  const holdsBoth = (cookie) => cookie.includes(ann.token) && cookie.includes(bo.token);
  let tab = page;
  for (const url of [linkOf({ code }), linkOf(bo), `${linkOf({ code })}?seat=1`]) {
    tab = await afterClearing(tab, holdsBoth, url);
    await staysCovered(tab, 'Ann');
  }
  tab = await afterClearing(tab, holdsBoth, pegs.server.url);
  await mouse.press(tab, /Ann’s table/);
  await staysCovered(tab, 'Ann');
  await uncover(tab, 'Ann', ann);
  await takeTurn(tab);
  await uncover(tab, 'Bo', bo);
});

test('a device that has lost its storage still knows that someone has parted, or left', async () => {
  const { ann, bo, code, page } = await couple();
  await mouse.press(page, 'Menu', 'Bo', 'Stop playing on this device');
  const parted = await afterClearing(page, (cookie) => cookie.includes(`shared${code}`), linkOf({ code }));
  await mouse.press(parted, 'Continue as Bo');
  await staysCovered(parted, 'Bo');
  await mouse.press(parted, 'Menu', 'Leave the table', 'Leave the table');
  const left = await afterClearing(parted, (cookie) => !cookie.includes(bo.token), linkOf({ code }));
  await staysCovered(left, 'Ann');
  await uncover(left, 'Ann', ann);
});

for (const isCoverOn of [true, false]) {
  test(`nothing of a hint stays on the page after the turn, with the cover ${isCoverOn ? 'on' : 'off'}`, async () => {
    const { page } = await couple();
    if (isCoverOn) await mouse.press(page, 'Show Ann’s cards');
    else {
      await page.evaluate(() => localStorage.setItem('pegs.v1.cover', 'false'));
      await page.reload();
      await showsGame(page);
    }
    const spoken = () => page.locator('.spoken p').allTextContents();
    const before = await spoken();
    await page.locator('.hand-card').last().click();
    await mouse.press(page, 'Hint');
    await page.locator('.spoken p', { hasText: /hint/i }).waitFor();
    const secrets = (await spoken()).filter((line) => !before.includes(line));
    await page.locator('.confirm').click();
    await page.locator('.spoken p', { hasText: /^Ann (played|discarded)/ }).waitFor();
    await sees(page.locator('.prompt'), 'Bo');
    const text = await page.locator('body').textContent();
    assert.deepEqual(
      secrets.filter((line) => text.includes(line)),
      [],
    );
    assert.equal(await page.locator('.game :is(.hand-card[aria-pressed=true], .marker, .chip, .ghost)').count(), 0);
  });
}

test('"Add a player" asks whether a seated name is that person, who then claims the seat', async () => {
  const ann = await pegs.createTable();
  const page = await pegs.open(await pegs.join(ann.code, 'Bo'));
  await pegs.join(ann.code, 'Cy');
  await sees(page.locator('.roster-seat'), 'Cy');
  const add = async (name) => {
    await mouse.press(page, 'Add a player on this device');
    await mouse.type(page, 'Their name', name);
    await mouse.press(page, 'Take a seat');
  };
  const closed = () => page.locator('dialog').first().waitFor({ state: 'detached' });

  await add('bo');
  await mouse.press(page, 'I am Bo');
  await closed();
  await add(' CY');
  await sees(page, 'Cy already has a seat');
  await mouse.press(page, 'I am Cy');
  assert.deepEqual(await answerRequest(ann, true), { kind: 'device', name: 'Cy', seat: 2 });
  await page.locator('.yours[data-seat="2"]').waitFor();
  assert.deepEqual(names(ann), ['Ann', 'Bo', 'Cy']);

  await showsLobby(page);
  await add('Ann');
  await mouse.press(page, 'I am someone else');
  await page.locator('.yours[data-seat="3"]').waitFor();
  await ann.until(({ table }) => table.seats[3]?.name === 'Ann');
});
