/** Holds the screens that everyone meets to a few controls, one of which is the main one. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { languageCodes } from '../../scripts/generate/languages.js';
import { mouse, named, sees, showsGame, topmost } from './support/hands.js';
import { setUp } from './support/index.js';
import { openStaged, playCard, stageAndConnect } from './support/staged.js';
import { boxesOf, resize } from './support/steady.js';

const pegs = setUp();

const controlsIn = (scope) => scope.locator('button, a, input, select, summary').filter({ visible: true });
const mainButtons = (page) => topmost(page).locator('.primary:visible').allInnerTexts();
const BOTS = ['Ann', { bot: 'easy' }, { bot: 'easy' }, { bot: 'easy' }];

for (const locale of languageCodes()) {
  test(`a newcomer’s front page has at most 10 controls and 70 words, in ${locale}`, async () => {
    await pegs.createTable({ public: true });
    const page = await pegs.visit('/', { locale });
    await page.locator('.ways').waitFor();
    const [controls, words] = [await controlsIn(page).count(), (await page.innerText('body')).match(/\S+/g).length];
    assert.ok(controls <= 10 && words <= 70, `${controls} controls, ${words} words`);
    assert.equal((await mainButtons(page)).length, 1);
  });
}

test('an invitation leads with the host and one button, and has the name that was typed on the front page', async () => {
  const ann = await pegs.createTable();
  const page = await pegs.visit('/');
  await mouse.press(page, /^Play with friends/);
  await mouse.type(page, 'Your name', 'Bo');
  await mouse.press(page, 'Close');
  await mouse.type(page, 'Table code or link', ann.code);
  await mouse.press(page, 'Join');
  await sees(page.getByRole('heading', { level: 1 }), 'Ann invites you');
  assert.deepEqual(await page.locator('main .button:not(.quiet):visible').allInnerTexts(), ['Take a seat']);
  await mouse.press(page, 'Take a seat');
  await ann.until(({ table }) => table.seats[1]?.name === 'Bo');
});

test('the fullest menu opens with at most 8 items, and language, sound and appearance are in one place', async () => {
  const { ann, code, page } = await openStaged(pegs, { pegs: [] });
  await ann.send({ type: 'set_options', call_link: 'https://meet.example/sunday' });
  await ann.send({ type: 'configure', public: true });
  await pegs.connect({ code });
  await mouse.press(page, 'Menu');
  await sees(page.locator('.menu'), 'Video call');
  assert.ok((await controlsIn(page.locator('.menu')).count()) <= 8);
  await mouse.press(page, /^Preferences/);
  for (const name of ['Language', 'Sound', 'Appearance']) await topmost(page).getByRole('group', { name }).waitFor();
});

test('chat is absent while you are alone with bots, and comes with a spectator', async () => {
  const { code, page } = await openStaged(pegs, { players: BOTS, pegs: [] }, { screen: 'television' });
  await showsGame(page);
  assert.equal(await page.locator('[data-key=chat], .chat:visible').count(), 0);
  await pegs.connect({ code });
  await named(page, 'Chat').waitFor();
});

test('an open chat leaves most of the board in sight, at every size', async () => {
  const { page } = await openStaged(pegs, { pegs: [] });
  await mouse.press(page, 'Chat');
  await page.locator('.chat-log').waitFor();
  for (const [width, height] of [
    [360, 640],
    [412, 915],
    [740, 360],
    [768, 1024],
    [1024, 768],
    [1280, 800],
  ]) {
    await resize(page, { width, height });
    const [chat, board] = await boxesOf(page.locator('.chat'), page.locator('.game .board'));
    const shared = (start, length) =>
      Math.max(
        0,
        Math.min(chat[start] + chat[length], board[start] + board[length]) - Math.max(chat[start], board[start]),
      );
    const covered = (shared('x', 'width') * shared('y', 'height')) / (board.width * board.height);
    assert.ok(covered < 1 / 3, `${covered} at ${width}×${height}`);
  }
});

test('on a phone the chat makes way for your turn, unless you are writing', async () => {
  for (const typed of ['', 'Wait for']) {
    const { seats } = await stageAndConnect(pegs, {
      turn: 3,
      pegs: [[], [], [], ['T70']],
      hands: [['AS'], [], [], ['2S']],
    });
    const page = await pegs.open(seats[0], { screen: 'phone' });
    await mouse.press(page, 'Chat');
    await page.locator('.chat input').fill(typed);
    await playCard(seats[3], '2S');
    await page.locator('.game[data-my-turn]').waitFor();
    await page.locator('.chat').waitFor({ state: typed ? 'visible' : 'hidden' });
  }
});
