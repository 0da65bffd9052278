import assert from 'node:assert/strict';
import { test } from 'node:test';
import { makeCircle, wake } from './support/circles.js';
import { mouse, sees, showsLobby } from './support/hands.js';
import { setUp } from './support/index.js';

// The page as it is embedded: a folder served from disk has no build of its own.
const pegs = setUp({ webDir: '' });

/** Makes it seem that the server has been upgraded since this page loaded. That lasts until the page loads again. */
async function upgradeUnder(page) {
  let isOutdated = true;
  page.on('request', (request) => (isOutdated &&= !request.isNavigationRequest()));
  await page.evaluate(() => (document.querySelector('meta[name=build]').content = 'older'));
  await page.route('**/assets/**', (route) =>
    route.continue(
      isOutdated
        ? {
            url: route
              .request()
              .url()
              .replace(/assets\/\w+/, 'assets/older'),
          }
        : {},
    ),
  );
}

const hasReloaded = (page) =>
  page.waitForFunction(() => performance.getEntriesByType('navigation')[0].type === 'reload');

async function frontPage() {
  const page = await pegs.visit('/', { screen: 'phone' });
  await page.locator('.ways').waitFor();
  return page;
}

test('a front page left open through an upgrade still makes a table, and only one', async () => {
  const page = await frontPage();
  await upgradeUnder(page);
  const made = [];
  page.on('request', (request) => request.url().endsWith('/api/tables') && made.push(request));
  await mouse.press(page, /^Play with friends/);
  await mouse.type(page, 'Your name', 'Ann');
  await mouse.press(page, 'Make a table');
  await showsLobby(page);
  assert.equal(made.length, 1);
});

test('a button whose code went with an upgrade reloads the page, keeps the typed code, and blames no connection', async () => {
  const page = await frontPage();
  await upgradeUnder(page);
  await page.evaluate(() => {
    const toasts = document.getElementById('toasts');
    new MutationObserver(() => (sessionStorage.said = toasts.textContent)).observe(toasts, { childList: true });
  });
  await page.getByRole('textbox').first().fill('An');
  await page.locator('[data-key=rules]').click();
  await hasReloaded(page);
  assert.equal(await page.getByRole('textbox').first().inputValue(), 'An');
  await page.locator('[data-key=rules]').click();
  await page.locator('dialog[open]').waitFor();
  assert.equal(await page.evaluate(() => sessionStorage.said), undefined);
});

test('a language that is chosen just after an upgrade is kept', async () => {
  const page = await frontPage();
  await mouse.press(page, 'Preferences');
  await page.locator('[data-key=language-az]').waitFor();
  await upgradeUnder(page);
  await page.locator('[data-key=language-az]').click();
  await page.locator('html[lang=az] .ways').waitFor();
});

test('a circle that could not be opened while the server was away opens by itself', async () => {
  const circle = await makeCircle(pegs, ['Ann']);
  const page = await pegs.newPage();
  await page.route('**/api/circles/**', (route) => route.abort());
  await page.goto(pegs.server.url + (await circle.privateLink('Ann')));
  await page.locator('[data-key=retry]').waitFor();
  await page.unrouteAll();
  await page.locator('.ranking').waitFor();
});

test('a frame, a lobby or a board that could not be loaded while the server was away comes by itself', async () => {
  async function loadWithout(file) {
    const host = await pegs.createTable();
    if (file === 'game.css') await host.start();
    const page = await pegs.newPage();
    await page.route(`**/${file}`, (route) => route.abort());
    await page.goto(`${pegs.server.url}/t/${host.code}#token=${host.token}`);
    await page.locator('.failed').waitFor();
    await page.unrouteAll();
    await page.locator('.room[data-screen]').waitFor();
  }
  await Promise.all(['table.css', 'lobby.js', 'game.css'].map(loadWithout));
});

test('every screen without a socket reloads after an upgrade when it comes back into sight', async () => {
  const { code } = await pegs.createTable();
  const circle = await makeCircle(pegs, ['Ann']);
  for (const [path, shown] of [
    ['/', '.ways'],
    ['/tv', '.exhibition .board'],
    [`/t/${code}`, '.landing form'],
    [`/c/${circle.code}`, '.circle form'],
    [await circle.privateLink('Ann'), '.ranking'],
  ]) {
    const page = await pegs.visit(path, { screen: 'phone' });
    await page.locator(shown).waitFor();
    await upgradeUnder(page);
    await wake(page);
    await hasReloaded(page);
    await page.locator(shown).waitFor();
    await page.close();
  }
});

test('an upgrade doesn’t take away a code that is being typed', async () => {
  const page = await frontPage();
  await upgradeUnder(page);
  await page.getByRole('textbox').first().fill('An');
  // The second check begins only once the first has been acted on.
  await page.evaluate(() => setInterval(() => document.dispatchEvent(new Event('visibilitychange')), 100));
  for (let check = 0; check < 2; check++) await page.waitForResponse('**/healthz');
  assert.equal(await page.getByRole('textbox').first().inputValue(), 'An');
});

test('a page whose files went with an upgrade before it could start says so, and a reload mends it', async () => {
  const page = await pegs.newPage();
  await page.route('**/assets/**', (route) => route.fulfill({ status: 404 }));
  await page.goto(pegs.server.url);
  await sees(page, 'The page has not loaded');
  await page.unrouteAll();
  await page.reload();
  await page.getByRole('textbox').first().waitFor();
  assert.equal(await page.getByText('The page has not loaded').count(), 0);
});
