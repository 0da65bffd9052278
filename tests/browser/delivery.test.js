import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { textsOf } from '../../scripts/generate/languages.js';
import { makeCircle } from './support/circles.js';
import { mouse, showsLobby } from './support/hands.js';
import { INSECURE_HOST, setUp } from './support/index.js';
import { takeTurn } from './support/play.js';

const BUDGET_BYTES = 300_000;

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

async function hostArrives(page, origin, words) {
  await page.goto(origin);
  await page.locator('[data-key=friends]').click();
  await mouse.type(page, words['name.label'], 'Ann');
  await mouse.press(page, words['home.create'], words['lobby.start_with_bots'], words['lobby.start_now']);
}

async function friendArrives(page, origin, words) {
  const host = await pegs.createTable();
  await page.goto(`${origin}/t/${host.code}`);
  await page.getByRole('textbox').fill('Bo');
  await mouse.press(page, words['landing.sit']);
  await showsLobby(page);
  await host.start();
  host.playUntil(({ table }) => table.end_votes.length > 0).then(() => host.send({ type: 'agree_to_end' }));
}

// Azerbaijani has the longer texts. A browser takes only gzip from an address that is not secure.
for (const [who, arrive, locale, encoding] of [
  ['a host', hostArrives, 'en', 'br'],
  ['a host', hostArrives, 'az', 'gzip'],
  ['a friend with a link', friendArrives, 'az', 'gzip'],
]) {
  test(`the first evening of ${who}, in ${locale} with ${encoding}, through a guided game, chat and the menu to the result, is within the budget and then cached`, async (context) => {
    const words = textsOf(locale);
    const origin = encoding === 'br' ? pegs.server.url : `http://${INSECURE_HOST}:${pegs.server.port}`;
    const page = await pegs.newPage({ locale, firstGame: true });
    const transfers = await meter(page);
    const script = page.waitForResponse(/main\.js$/);
    await arrive(page, origin, words);
    assert.equal((await script).headers()['content-encoding'], encoding);
    await takeTurn(page);
    await takeTurn(page);
    if (arrive === friendArrives) await mouse.press(page, words['bar.chat'], words['chat.close']);
    await mouse.press(page, words['bar.menu'], words['menu.end'], words['banner.end.yes']);
    await page.locator('.result .chart').waitFor();
    const total = transfers.reduce((sum, { bytes }) => sum + bytes, 0);
    context.diagnostic(`${total} bytes in ${transfers.length} answers`);
    assert.ok(total > BUDGET_BYTES / 10 && total <= BUDGET_BYTES, `${total} bytes`);
    assert.deepEqual(
      transfers.filter(({ url }) => !url.startsWith(origin)),
      [],
    );

    // A reload fetches no file again: only the HTML and the record, and it renews the cookie of seats.
    const fetched = transfers.splice(0).map(({ url }) => url);
    const isNewFile = (url) => url.includes('/assets/') && !fetched.includes(url);
    await page.reload();
    await page.locator('.result .chart').waitFor();
    assert.deepEqual(
      transfers.map(({ url }) => url).filter((url) => !url.endsWith('/api/device') && !isNewFile(url)),
      [page.url(), `${page.url().replace('/t/', '/api/tables/')}/games/1`],
    );
  });
}

test('each screen’s modules are named in its page, so that they load in one round trip', async () => {
  const host = await pegs.createTable();
  const circle = await makeCircle(pegs, ['Ann']);
  for (const [path, shown] of [
    ['/', '.ways'],
    [`/t/${host.code}`, '.landing form'],
    [`/t/${host.code}?watch`, '.room-main'],
    [await circle.privateLink('Ann'), '.ranking'],
    ['/tv', '.exhibition .board'],
  ]) {
    const html = await (await fetch(pegs.server.url + path)).text();
    // Nothing loads on demand while the front page's small board is out of sight, and a table sends no view.
    const page = await pegs.newPage({ screen: 'landscape' });
    await page.routeWebSocket(/\/ws/, () => {});
    const scripts = [];
    page.on('request', (request) => scripts.push(new URL(request.url()).pathname));
    await page.goto(pegs.server.url + path);
    await page.locator(shown).waitFor();
    const unnamed = scripts.filter((script) => script.endsWith('.js') && !html.includes(`"${script}"`));
    assert.ok(scripts.length > 30, path);
    assert.deepEqual(unnamed, [], path);
  }
});

test('the binary serves the page’s files as they are written', async () => {
  const [assets] = (await (await fetch(pegs.server.url)).text()).match(/\/assets\/\w+/);
  for (const path of ['main.js', 'lib/dom.js', 'css/page.css', 'lang/az/main.json']) {
    const served = await (await fetch(`${pegs.server.url}${assets}/${path}`)).text();
    assert.equal(served, await readFile(new URL(`../../web/${path}`, import.meta.url), 'utf8'), path);
  }
});

test('the page forbids inline script and other hosts, and is never stale', async () => {
  const { headers } = await fetch(pegs.server.url);
  const policy = headers.get('content-security-policy');
  assert.match(policy, /default-src 'none'.*script-src 'self'/);
  assert.doesNotMatch(policy, /unsafe|\*/);
  assert.match(headers.get('cache-control'), /no-cache/);
});
