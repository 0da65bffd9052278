import assert from 'node:assert/strict';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as pause } from 'node:timers/promises';
import { textsOf } from '../../scripts/generate/languages.js';
import { mouse, showsGame } from './support/hands.js';
import { assertAccessible, INSECURE_HOST, setUp } from './support/index.js';
import { PushService } from './support/push-service.js';
import { playCard, stageTable } from './support/staged.js';
import { copyOfWeb } from './support/web-folder.js';

const en = textsOf('en');
const service = await new PushService().start();
const pegs = setUp({ notifications: true, flags: ['--push-host', service.origin, '--host-grace-ms', '1200'] });
const WORKER = { serviceWorkers: 'allow' };
const bots = [{ bot: 'easy' }, { bot: 'easy' }];
/** Ann is on turn and Bo is next; each can come out with an ace. */
const stage = () => stageTable(pegs, { players: ['Ann', 'Bo', ...bots], hands: [['AS'], ['AH']] });

const shown = (page) =>
  page.evaluate(async () => {
    const all = await (await navigator.serviceWorker.ready).getNotifications();
    return all.map(({ title, data }) => `${title} ${data.path}`);
  });

async function untilShown(page, wanted) {
  for (let tries = 0; tries < 600 && String(await shown(page)) !== String(wanted); tries++) await pause(50);
  assert.deepEqual(await shown(page), wanted);
}

/** Opens Bo's seat, and turns notifications on. */
async function subscribe(table) {
  const page = await pegs.newPage({ ...WORKER, permissions: ['notifications'], screen: 'phone' });
  await service.serve(page.context());
  await page.goto(`${pegs.server.url}/t/${table.code}#token=${table.tokens[1]}`);
  await mouse.press(page, 'Menu', 'Notifications');
  await page.getByText(en['push.is_off']).waitFor();
  assert.equal(await page.evaluate(() => localStorage.pushKey), undefined);
  await mouse.press(page, en['push.turn_on']);
  await page.getByText(en['push.is_on']).waitFor();
  return page;
}

/**
 * Does `cause`, and waits until the service worker has shown a notification. Listing the notifications while one is
 * being shown may lose it.
 */
async function untilWorkerShows(page, cause) {
  const [worker] = page.context().serviceWorkers();
  await worker.evaluate(() => {
    const show = self.ServiceWorkerRegistration.prototype.showNotification.bind(self.registration);
    self.isShown = new Promise((resolve) => {
      self.registration.showNotification = (...what) => show(...what).then(resolve);
    });
  });
  await cause();
  await worker.evaluate(() => self.isShown);
}

/** Hands a message to the service worker, as the browser does with one from its push service. */
async function deliver(page, data) {
  const session = await page.context().newCDPSession(page);
  const registered = new Promise((resolve) =>
    session.on('ServiceWorker.workerRegistrationUpdated', ({ registrations: [one] }) => one && resolve(one)),
  );
  await session.send('ServiceWorker.enable');
  const { registrationId } = await registered;
  const message = { origin: pegs.server.url, registrationId, data };
  await untilWorkerShows(page, () => session.send('ServiceWorker.deliverPushMessage', message));
}

/** Taps the first notification. Gives the address that the service worker opens, or `focus` if it uses a window. */
const tap = (worker) =>
  worker.evaluate(async () => {
    const [notification] = await self.registration.getNotifications();
    const opened = new Promise((resolve) => {
      self.clients.openWindow = resolve;
      self.WindowClient.prototype.focus = () => resolve('focus');
    });
    // A browser lets only a real tap open a window or prolong an event.
    const event = new self.NotificationEvent('notificationclick', { notification });
    self.dispatchEvent(Object.assign(event, { waitUntil() {} }));
    return opened;
  });

const turnAt = (code, id = 'turn-1') => JSON.stringify({ id, title: id, language: 'en', path: `/t/${code}?seat=1` });

/** Waits until the service worker has been told that a window is at this address. */
async function untilReported(page, address) {
  const reported = () =>
    page.evaluate(async () => {
      const answers = await (await caches.open('addresses')).matchAll();
      return Promise.all(answers.map((answer) => answer.text()));
    });
  for (let tries = 0; tries < 600 && !(await reported()).includes(address); tries++) await pause(50);
  assert.ok((await reported()).includes(address), address);
}

test('a player who has left is told of their turn and nudged, and the notification opens their seat', async () => {
  const table = await stage();
  const ann = await table.connect(0);
  const page = await subscribe(table);
  await assertAccessible(page);
  await page.goto(pegs.server.url);
  await playCard(ann, 'AS');

  const { key, text } = await service.next();
  assert.equal(JSON.stringify(key), await page.evaluate(() => localStorage.pushKey));
  const [worker] = page.context().serviceWorkers();
  await worker.evaluate(() => void (self.badge = new Promise((resolve) => (navigator.setAppBadge = resolve))));
  await deliver(page, text);
  const path = `/t/${table.code}?seat=1`;
  await untilShown(page, [`Bo, it’s your turn ${path}`]);
  assert.equal(await worker.evaluate(() => self.badge), 1);
  assert.equal(await tap(worker), path);

  const annPage = await pegs.open(table.ticket(0), { screen: 'phone' });
  await mouse.press(annPage, 'Nudge');
  await annPage.getByText('Bo has been nudged.').waitFor();
  await deliver(page, (await service.next()).text);
  await untilShown(page, [`Bo, Ann is waiting for your move ${path}`]);

  // With Ann's seat on this device too, the address alone would not say whose to open.
  await page.goto(`${pegs.server.url}/t/${table.code}#token=${table.tokens[0]}`);
  await page.locator('.room[data-screen]').waitFor();
  await untilShown(page, []);
  await page.goto(pegs.server.url + path);
  await page.locator('.room[data-screen]').waitFor();
  assert.equal(await page.evaluate(() => history.state.token), table.tokens[1]);

  await mouse.press(page, 'Menu', 'Notifications', en['push.turn_off']);
  await page.getByText(en['push.is_off']).waitFor();
  await page.close();
  await mouse.press(annPage, 'Nudge');
  await annPage.getByText('Bo gets no notifications.').waitFor();
});

test('the page doesn’t claim a nudge that the push service refused', async (context) => {
  const table = await stage();
  const ann = await table.connect(0);
  await (await subscribe(table)).close();
  service.status = 400;
  context.after(() => (service.status = 201));
  await playCard(ann, 'AS');
  const annPage = await pegs.open(table.ticket(0));
  await mouse.press(annPage, 'Nudge');
  await annPage.getByText('The nudge has not gone out to Bo yet.').waitFor();
});

test('a page that is connected but out of sight shows its own turn', async () => {
  const table = await stage();
  const ann = await table.connect(0);
  const page = await subscribe(table);
  await page.evaluate(() => Object.defineProperty(document, 'hidden', { value: true }));
  await untilWorkerShows(page, () => playCard(ann, 'AS'));
  await untilShown(page, [`Bo, it’s your turn /t/${table.code}?seat=1`]);
});

test('a tapped notification uses the window that is at its table now, wherever that was loaded', async () => {
  const table = await stage();
  const page = await subscribe(table);
  const [worker] = page.context().serviceWorkers();
  await page.goto(`${pegs.server.url}/t/${table.code}`);
  await mouse.press(page, en['bar.home']);
  await untilReported(page, '/');
  await deliver(page, turnAt(table.code));
  assert.equal(await tap(worker), `/t/${table.code}?seat=1`, 'the window has left the table');

  // This is how the window that a notification opened was loaded.
  await page.goto(`${pegs.server.url}/t/${table.code}?seat=1`);
  await showsGame(page);
  await untilReported(page, `/t/${table.code}`);
  await deliver(page, turnAt(table.code, 'turn-2'));
  assert.equal(await tap(worker), 'focus');
});

test('where a tag replaces nothing, as in Safari, a table still has only its latest notification', async () => {
  const table = await stage();
  const page = await subscribe(table);
  await page.goto(pegs.server.url);
  const [worker] = page.context().serviceWorkers();
  await worker.evaluate(() => {
    self.stacked = new Set();
    self.ServiceWorkerRegistration.prototype.getNotifications = async () => [...self.stacked];
    self.ServiceWorkerRegistration.prototype.showNotification = async (title, options) => {
      const notification = { title, ...options, close: () => self.stacked.delete(notification) };
      self.stacked.add(notification);
    };
  });
  for (const message of [turnAt('OTHER', 'turn-9'), turnAt(table.code), turnAt(table.code, 'turn-2')])
    await deliver(page, message);
  assert.deepEqual(await worker.evaluate(() => [...self.stacked].map(({ title }) => title)), ['turn-9', 'turn-2']);
});

test('a player whose tab the browser has frozen counts as away and is notified, and is back when it thaws', async () => {
  const table = await stage();
  const ann = await table.connect(0);
  const page = await subscribe(table);
  await ann.until(({ table }) => table.seats[1].connected);
  // Playwright makes every page seem to be in front, and such a page is never frozen.
  await page.evaluate(() => document.dispatchEvent(new Event('freeze')));
  await ann.until(({ table }) => !table.seats[1].connected);
  await playCard(ann, 'AS');
  assert.equal(JSON.parse((await service.next()).text).title, 'Bo, it’s your turn');
  await page.evaluate(() => document.dispatchEvent(new Event('resume')));
  await ann.until(({ table }) => table.seats[1].connected);
});

test('where notifications can’t work, the dialog says what to do', async () => {
  const table = await stage();
  const asIphone = () => {
    delete window.PushManager;
    navigator.standalone = false;
  };
  for (const [cause, origin, script] of [
    ['insecure', `http://${INSECURE_HOST}:${pegs.server.port}`, () => {}],
    ['home_screen', pegs.server.url, asIphone],
    ['blocked', pegs.server.url, () => Object.defineProperty(Notification, 'permission', { value: 'denied' })],
  ]) {
    const page = await pegs.open(table.ticket(0), { origin, touch: true });
    await page.evaluate(script);
    await mouse.press(page, 'Menu', 'Notifications');
    await page.getByText(en[`push.cannot.${cause}`]).waitFor();
    assert.equal(await page.getByText(en['push.turn_on'], { exact: true }).count(), 0);
  }
});

test('the app opens on its circle, by the cookie alone, and with nothing stored where it was added', async () => {
  const { code, token } = await pegs.server.post('/api/circles', { title: 'Sundays', name: 'Ann' });
  const table = await stage();
  const page = await pegs.open(table.ticket(0), WORKER);
  const session = await page.context().newCDPSession(page);
  const { errors, data } = await session.send('Page.getAppManifest');
  const { installabilityErrors } = await session.send('Page.getInstallabilityErrors');
  assert.deepEqual([...errors, ...installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito')], []);
  const start = JSON.parse(data).start_url;

  const app = await pegs.visit(start);
  await app.waitForURL(`**/t/${table.code}`);
  await app.request.post(`${pegs.server.url}/api/device`, { data: { keep: [{ code: `circle${code}`, token }] } });
  await app.goto(pegs.server.url + start);
  await app.getByRole('heading', { name: 'Sundays' }).waitFor();
  await app.locator('.circle-more summary').click();
  await mouse.press(app, 'Notifications');
  await app.getByText(en['push.about']).waitFor();
});

test('offline the app says so in its own words, and shows the new page by itself once the server is back', async (context) => {
  const page = await pegs.visit('/', WORKER);
  await page.evaluate(() => navigator.serviceWorker.ready);
  await page.reload({ waitUntil: 'networkidle' });
  await pegs.server.kill();
  await page.reload();
  await page.getByRole('heading', { name: 'No connection to the game' }).first().waitFor();
  await assertAccessible(page);

  const upgraded = await copyOfWeb(context);
  const index = join(upgraded, 'index.html');
  await writeFile(index, (await readFile(index, 'utf8')).replace('<body>', '<body class="upgraded">'));
  pegs.server.webDir = upgraded;
  await pegs.server.start();
  await page.locator('.upgraded').getByRole('textbox').first().waitFor();
  assert.ok(await page.evaluate(() => navigator.serviceWorker.controller !== null));
});
