import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sees, showsLobby } from './support/hands.js';
import { assertAccessible, setUp } from './support/index.js';

// The page as it is embedded: a folder served from disk has no build of its own.
const pegs = setUp({ webDir: '' });

/** From now on the page's files are asked for as another build's, as they are once the server has been upgraded. */
const upgradeUnder = (page) =>
  page.route('**/assets/**', (route) =>
    route.continue({
      url: route
        .request()
        .url()
        .replace(/assets\/\w+/, 'assets/older'),
    }),
  );

test('a private link opens its seat without the /t, and any other address leads home', async () => {
  const { code, token } = await pegs.createTable();
  const page = await pegs.visit(`/${code.toLowerCase()}#token=${token}`, { screen: 'phone' });
  await showsLobby(page);
  assert.equal(page.url(), `${pegs.server.url}/t/${code}`);

  await page.goto(`${pegs.server.url}/no/such/page`);
  await assertAccessible(page);
  await page.getByRole('link', { name: 'Front page' }).click();
  await page.getByRole('textbox').first().waitFor();
});

test('a page whose files went with an upgrade says so, and a reload mends it', async () => {
  const page = await pegs.newPage();
  await upgradeUnder(page);
  await page.goto(pegs.server.url);
  await sees(page, 'The page has not loaded');
  await page.unrouteAll();
  await page.reload();
  await page.getByRole('textbox').first().waitFor();
  assert.equal(await page.getByText('The page has not loaded').count(), 0);
});
