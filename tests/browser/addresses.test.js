import assert from 'node:assert/strict';
import { test } from 'node:test';
import { showsLobby } from './support/hands.js';
import { assertAccessible, setUp } from './support/index.js';

const pegs = setUp();

test('a private link opens its seat without the /t, and any other address leads home', async () => {
  const { code, token } = await pegs.createTable();
  const page = await pegs.visit(`/${code.toLowerCase()}#token=${token}`, { screen: 'phone' });
  await showsLobby(page);
  assert.equal(page.url(), `${pegs.server.url}/t/${code}`);

  await page.goto(`${pegs.server.url}/no/such/page`);
  await assertAccessible(page);
  await page.getByRole('link', { name: 'Front page' }).first().click();
  await page.getByRole('textbox').first().waitFor();
});
