import assert from 'node:assert/strict';
import { test } from 'node:test';
import az from '../../web/lang/az.js';
import en from '../../web/lang/en.js';
import { mouse } from './support/hands.js';
import { setUp } from './support/index.js';
import { takeTurn } from './support/play.js';

const BUDGET_BYTES = 150_000;

// The page as it is embedded: a folder served from disk is neither compressed nor cached.
const pegs = setUp({ webDir: '' });

/** Notes each HTTP answer that crosses the network, with its size there, headers included. */
async function meter(page) {
  const session = await page.context().newCDPSession(page);
  const urls = new Map();
  const transfers = [];
  session.on('Network.requestWillBeSent', ({ requestId, request }) => urls.set(requestId, request.url));
  session.on('Network.loadingFinished', ({ requestId, encodedDataLength: bytes }) => {
    if (bytes > 0) transfers.push({ url: urls.get(requestId), bytes });
  });
  await session.send('Network.enable');
  return transfers;
}

for (const [locale, words] of Object.entries({ en, az })) {
  test(`a first evening in ${locale}, from the front page through a guided game, chat and the menu to the result, is within the budget and then cached`, async (context) => {
    const page = await pegs.newPage({ locale, firstGame: true });
    const transfers = await meter(page);
    await page.goto(pegs.server.url);
    await page.getByRole('textbox').first().fill('Ann');
    await mouse.press(page, words['home.create'], words['lobby.start_with_bots'], words['lobby.start_now']);
    await takeTurn(page);
    await takeTurn(page);
    await mouse.press(page, words['bar.chat'], words['chat.close']);
    await mouse.press(page, words['bar.menu'], words['menu.end'], words['banner.end.yes']);
    await page.locator('.result .chart').waitFor();
    const total = transfers.reduce((sum, { bytes }) => sum + bytes, 0);
    context.diagnostic(`${total} bytes in ${transfers.length} answers`);
    assert.ok(total > BUDGET_BYTES / 10 && total <= BUDGET_BYTES, `${total} bytes`);
    assert.deepEqual(
      transfers.filter(({ url }) => !url.startsWith(pegs.server.url)),
      [],
    );

    // A reload fetches no file again: only the HTML and the record, and it renews the cookie of seats.
    transfers.length = 0;
    await page.reload();
    await page.locator('.result .chart').waitFor();
    assert.deepEqual(
      transfers.map(({ url }) => url).filter((url) => !url.endsWith('/api/device')),
      [page.url(), `${page.url().replace('/t/', '/api/tables/')}/games/1`],
    );
  });
}

test('the page forbids inline script and other hosts, and is never stale', async () => {
  const { headers } = await fetch(pegs.server.url);
  const policy = headers.get('content-security-policy');
  assert.match(policy, /default-src 'none'.*script-src 'self'/);
  assert.doesNotMatch(policy, /unsafe|\*/);
  assert.match(headers.get('cache-control'), /no-cache/);
});
