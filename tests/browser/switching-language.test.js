import assert from 'node:assert/strict';
import { test } from 'node:test';
import { textsOf } from '../../scripts/generate/languages.js';
import { mouse, sees } from './support/hands.js';
import { setUp } from './support/index.js';
import { openStaged } from './support/staged.js';

const pegs = setUp();
const [en, az] = [textsOf('en'), textsOf('az')];

test('a half-typed name outlasts a change of language', async () => {
  const { code } = await pegs.createTable();
  const page = await pegs.visit(`/t/${code}`);
  await mouse.type(page, en['name.label'], 'Gül');
  await mouse.press(page, en['preferences.title'], az['app.language_name']);
  assert.equal(await page.getByRole('textbox', { name: az['name.label'] }).inputValue(), 'Gül');
});

test('so does the front page’s code', async () => {
  const page = await pegs.visit('/');
  await mouse.type(page, en['home.code'], 'ABCD');
  await mouse.press(page, en['preferences.title'], az['app.language_name']);
  assert.equal(await page.getByRole('textbox', { name: az['home.code'] }).inputValue(), 'ABCD');
});

test('a choice in another tab doesn’t leave a game in two languages', async () => {
  const { page } = await openStaged(pegs, { pegs: [] });
  const other = await page.context().newPage();
  await other.goto(pegs.server.url);
  await mouse.press(other, en['preferences.title'], az['app.language_name']);
  await sees(other, az['home.friends']);
  await mouse.press(page, en['bar.menu']);
  assert.equal(await page.locator('dialog[open]').getAttribute('aria-label'), en['bar.menu']);
});

test('a language that can’t be fetched leaves the game as it is, and a half-typed chat line outlasts one that can', async () => {
  const { page } = await openStaged(pegs, { pegs: [] });
  await mouse.press(page, en['bar.chat']);
  await mouse.type(page, en['chat.message'], 'Sala');
  await page.route('**/lang/az/*', (route) => route.abort());
  await mouse.press(page, en['bar.menu'], new RegExp(en['preferences.title']), az['app.language_name']);
  await sees(page, en['error.offline']);
  assert.equal(await page.locator('html[lang=en] .room[data-screen=game]').count(), 1);

  await page.unrouteAll();
  await mouse.press(page, az['app.language_name'], az['bar.chat']);
  assert.equal(await page.getByRole('textbox', { name: az['chat.message'] }).inputValue(), 'Sala');
});
