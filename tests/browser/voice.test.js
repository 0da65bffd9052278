import assert from 'node:assert/strict';
import { test } from 'node:test';
import { makeCircle, showsCircle, wake } from './support/circles.js';
import { eventually } from './support/eventually.js';
import { keyboard, mouse, named, sees, showsGame, topmost, touch } from './support/hands.js';
import { assertAccessible, INSECURE_HOST, setUp } from './support/index.js';
import { layoutFaults } from './support/layout.js';
import { launchFirefox } from './support/other-browsers.js';
import {
  allHearEachOther,
  hears,
  openMicrophones,
  openWithMicrophone,
  pageWithMicrophone,
  seatEveryone,
  talk,
  TONES,
  VOICE_ARGS,
} from './support/voice.js';

const pegs = setUp({ args: VOICE_ARGS, botDelayMs: 60_000 });

const isOutOfCall = (page) => page.locator('.call').waitFor({ state: 'detached' });
const lights = (page, seats) => page.locator(`body[data-speaking="${seats.join(' ')}"]`).waitFor({ state: 'attached' });
/** Sets the page's clock forward, as it finds it after the device has slept. */
const sleep = (page, minutes) =>
  page.evaluate((ms) => {
    const { now } = Date;
    Date.now = () => now() + ms;
  }, minutes * 60_000);

test('two who press at once hear each other, and can mute, silence, only listen and leave', async () => {
  const { seats, pages } = await seatEveryone(pegs, ['Ann', 'Bo'], {}, (name) =>
    name === 'Bo' ? touch.pageOptions : {},
  );
  const { Ann: ann, Bo: bo } = pages;
  await seats.Ann.start();
  await Promise.all([showsGame(ann), showsGame(bo)]);
  const fetched = await ann.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
  assert.deepEqual([fetched.filter((url) => url.includes('voice')), await openMicrophones(ann)], [[], 0]);

  await Promise.all([keyboard.press(ann, 'Talk'), touch.press(bo, 'Talk')]);
  await allHearEachOther(pages);
  assert.deepEqual(await ann.evaluate(() => window.connections.map((it) => it.getConfiguration().iceServers)), [[]]);
  await lights(ann, [0, 1]);
  await assertAccessible(bo);
  assert.deepEqual(await layoutFaults(bo, '.call'), []);

  await touch.press(bo, 'Mute');
  await Promise.all([hears(ann, []), lights(ann, [0]), sees(bo, 'You are muted')]);
  const glow = (seat) =>
    ann.locator(`.plate[data-seat="${seat}"] .plate-glow`).evaluate((it) => getComputedStyle(it).stroke);
  assert.deepEqual([(await glow(0)) !== 'none', await glow(1)], [true, 'none']);
  await touch.press(bo, 'Menu');
  await bo.locator('.menu').waitFor();
  await touch.press(bo, 'Unmute', 'Close');
  await hears(ann, ['Bo']);

  await mouse.press(ann, 'Call', 'Silence: Bo');
  await hears(ann, []);
  await assertAccessible(ann);
  await ann.reload();
  await mouse.press(ann, 'Call', 'Hear again: Bo');
  await allHearEachOther(pages);
  await mouse.press(ann, 'Just listen');
  await Promise.all([hears(bo, []), hears(ann, ['Bo'])]);
  assert.equal(await openMicrophones(ann), 0);

  await touch.press(bo, 'Leave call');
  await sees(topmost(ann), 'Nobody else yet');
  assert.equal(await openMicrophones(bo), 0);
  await bo.reload();
  await showsGame(bo);
  await bo.locator('.bar-tool.lit').waitFor();
  assert.deepEqual([await bo.locator('.call, .banner').count(), await openMicrophones(bo)], [0, 0]);
});

test('the game’s sounds are quieter during a call', async () => {
  const { Ann: ann } = (await seatEveryone(pegs, ['Ann', 'Bo'])).pages;
  const chime = () =>
    ann.evaluate(async () => {
      const main = document.querySelector('script[src$="main.js"]').src;
      const { playSound, unlockSound } = await import(new URL('game/board/sound.js', main));
      const volumes = [];
      AudioParam.prototype.setTargetAtTime = function (volume) {
        volumes.push(volume);
        return this;
      };
      for (unlockSound(); volumes.length === 0; await new Promise(requestAnimationFrame)) playSound('turn');
      return volumes[0];
    });
  await talk(ann);
  await sees(ann, 'Microphone on');
  const during = await chime();
  await mouse.press(ann, 'Leave call');
  assert.ok(during > 0 && during < (await chime()) / 2);
});

test('the others are invited once, a spectator never, and the call ends when the table goes public', async () => {
  const { seats, pages } = await seatEveryone(pegs, ['Ann', 'Bo', 'Cy']);
  const { Ann: ann, Bo: bo, Cy: cy } = pages;
  const spectator = await pegs.open({ code: seats.Ann.code });
  await talk(ann);
  await sees(bo, 'In the call: Ann.');
  await ann.reload();
  await sees(ann, 'Microphone on');
  await mouse.press(bo, 'Just listen');
  await sees(ann, 'Now in the call: Bo.');
  await mouse.press(cy, 'Not now');
  await hears(bo, ['Ann']);
  await sees(cy.locator('.roster [data-seat="1"]'), 'In the call');
  assert.equal(await bo.evaluate(() => window.microphones.length), 0);
  assert.equal(await cy.locator('.banner').count(), 0);
  assert.equal(await spectator.locator('.banner, [data-key=talk]').count(), 0);

  await seats.Ann.send({ type: 'configure', public: true });
  await sees(ann, 'The call has ended, because the table is public now.');
  await isOutOfCall(bo);
  assert.deepEqual([await openMicrophones(ann), await named(ann, 'Talk').count()], [0, 0]);
});

test('a refused microphone and plain HTTP each get a sentence, and both can listen', async () => {
  const plain = `http://${INSECURE_HOST}:${pegs.server.port}`;
  const { pages } = await seatEveryone(pegs, ['Ann', 'Bo', 'Cy'], {}, (name) =>
    name === 'Cy' ? { origin: plain } : {},
  );
  const { Ann: ann, Bo: bo, Cy: cy } = pages;
  await bo.evaluate(() => (window.refusal = 'NotAllowedError'));
  await talk(cy);
  await sees(cy, /^Talk needs an https address/);
  await talk(ann, bo);
  await sees(cy, 'In the call');
  await talk(cy);
  await sees(bo, /^The microphone is blocked: allow it/);
  await sees(cy, /^On an http address you can only listen/);
  await Promise.all([hears(bo, ['Ann']), hears(cy, ['Ann'])]);
  await bo.evaluate(() => delete window.refusal);
  await mouse.press(bo, 'Unmute');
  await hears(cy, ['Ann', 'Bo']);
  assert.equal(await bo.locator('.banner').count(), 0);
});

test('a shared device joins once, and a second tab takes the call over', async () => {
  const { seats, pages } = await seatEveryone(pegs, ['Ann', 'Bo']);
  const { Ann: ann, Bo: shared } = pages;
  await mouse.press(shared, 'Add a player on this device');
  await mouse.type(shared, /name/i, 'Cy');
  await shared.keyboard.press('Enter');
  await seats.Ann.until(({ table }) => table.seats[3]?.connected);
  await talk(ann, shared);
  await allHearEachOther(pages);
  await sees(ann.locator('.call'), 'Bo, Cy');
  await lights(ann, [0, 1, 3]);
  const phone = await openWithMicrophone(pegs, seats.Bo, 'Ed');
  await talk(phone);
  await Promise.all([hears(shared, ['Ann', 'Ed']), hears(phone, ['Ann', 'Bo'])]);
  await seats.Ann.send({ type: 'remove', seat: 1 });
  await Promise.all([lights(ann, [0, 3]), hears(shared, ['Ann'])]);

  const tab = await ann.context().newPage();
  await tab.goto(ann.url());
  await talk(tab);
  await isOutOfCall(ann);
  assert.equal(await openMicrophones(ann), 0);
  await allHearEachOther({ Ann: tab, Bo: shared });
});

test('a locked phone comes back as it was, but after a long break without its microphone', async () => {
  const { pages } = await seatEveryone(pegs, ['Ann', 'Bo']);
  const { Ann: ann, Bo: bo } = pages;
  await talk(ann, bo);
  await allHearEachOther(pages);
  await bo.evaluate(() => {
    document.dispatchEvent(new Event('freeze'));
    window.microphones[0].stop();
    document.querySelector('audio').pause();
  });
  await hears(ann, []);
  await bo.evaluate(() => ['resume', 'visibilitychange'].map((type) => document.dispatchEvent(new Event(type))));
  await allHearEachOther(pages);

  await sleep(bo, 11);
  await sees(bo, 'Your microphone is off after the break');
  await hears(bo, ['Ann']);
  assert.equal(await openMicrophones(bo), 0);
  await sleep(bo, 121);
  await isOutOfCall(bo);
  await sees(ann, 'Nobody else yet');
  await mouse.press(ann, 'Home');
  await eventually(async () => (await openMicrophones(ann)) === 0, 'the microphone to close');
  await ann.goBack();
  await named(ann, 'Talk').waitFor();
  assert.equal(await ann.evaluate(() => sessionStorage['pegs.v1.call']), 'null');
});

test('a page that nobody touches asks, and then leaves the call; so does one that goes to the video call', async () => {
  const { seats, pages } = await seatEveryone(pegs, ['Ann', 'Bo']);
  const { Ann: ann, Bo: bo } = pages;
  await talk(ann, bo);
  await allHearEachOther(pages);
  async function wait(minutes) {
    for (let left = minutes; left > 0; left -= 8) {
      await sleep(bo, 8);
      // The page looks at its clock once a second.
      await bo.waitForFunction(
        () => Date.now() - (JSON.parse(sessionStorage['pegs.v1.call'])?.at ?? Date.now()) < 60_000,
      );
    }
  }
  await wait(56);
  await sees(bo, 'Are you still there?');
  // A table that is drawn anew, as at a club night's next round, is no sign of life.
  await bo.evaluate(() => dispatchEvent(new Event('languagechange')));
  await bo.waitForFunction(() => window.microphones.length === 2);
  await sees(bo, 'Are you still there?');
  await wait(8);
  await sees(bo, 'nobody touched this page for an hour');
  assert.equal(await openMicrophones(bo), 0);

  await seats.Ann.send({ type: 'set_options', call_link: 'https://meet.example/sunday' });
  await ann.evaluate(() => addEventListener('click', (event) => event.preventDefault()));
  await ann.locator('.bar .call-link').click();
  await isOutOfCall(ann);
  assert.equal(await openMicrophones(ann), 0);
});

test('a circle’s call comes back for the same player, but not for another, nor after the front page', async () => {
  const { code, privateLink } = await makeCircle(pegs, ['Ann', 'Bo']);
  const page = await pageWithMicrophone(pegs, 'Ann');
  async function sitDown() {
    await showsCircle(page);
    await page.locator('[data-key=sit]').click();
    await page.locator('.room[data-screen]').waitFor();
  }
  await page.goto(pegs.server.url + (await privateLink('Ann')));
  await sitDown();
  await talk(page);
  await sees(page, 'Microphone on');
  await mouse.press(page, 'Circle');
  await sees(page, 'The call is paused');
  assert.equal(await openMicrophones(page), 0);
  await sitDown();
  await sees(page, 'Microphone on');

  await page.goto(pegs.server.url);
  await page.locator('.ways').waitFor();
  assert.equal(await page.evaluate(() => sessionStorage['pegs.v1.call']), 'null');
  await page.goto(`${pegs.server.url}/c/${code}`);
  await sitDown();
  await talk(page);
  await sees(page, 'Microphone on');
  await page.goto(pegs.server.url + (await privateLink('Bo')));
  await mouse.press(page, 'Bo');
  await sitDown();
  await page.waitForLoadState('networkidle');
  assert.deepEqual([await page.locator('.call').count(), await openMicrophones(page)], [0, 0]);
});

test('a club night’s call follows its players to the next round’s table', async () => {
  const names = ['Ann', 'Bo', 'Cy', 'Di'];
  const { as, privateLink } = await makeCircle(pegs, names);
  await as('Ann', '/night', { format: 'mixed' });
  for (const name of names) await as(name, '/night/check-in', {});
  const pages = {};
  for (const name of ['Ann', 'Bo']) {
    pages[name] = await pageWithMicrophone(pegs, name);
    await pages[name].goto(pegs.server.url + (await privateLink(name)));
    await showsCircle(pages[name]);
  }
  for (const round of [1, 2]) {
    await as('Ann', '/night/rounds', { round });
    const [{ code }] = (await as('Ann', '/night')).rounds[round - 1].tables;
    for (const page of Object.values(pages)) await wake(page).then(() => page.waitForURL(`**/t/${code}`));
    if (round === 1) await talk(...Object.values(pages));
    await allHearEachOther(pages);
    assert.equal(await openMicrophones(pages.Bo), 1);
    await as('Ann', '/night/actions', { type: 'result', round, table: 1, winner: 0 });
  }
});

test('Chromium and Firefox hear each other’s own made-up microphones', async (context) => {
  const firefox = await launchFirefox({
    'media.navigator.streams.fake': true,
    'media.navigator.permission.disabled': true,
    'media.peerconnection.ice.loopback': true,
    'media.peerconnection.ice.obfuscate_host_addresses': false,
  });
  context.after(() => firefox.close());
  const ann = await pegs.createTable();
  const { code, token } = await pegs.join(ann.code, 'Di');
  const chromium = await openWithMicrophone(pegs, ann);
  await firefox.goto(`${pegs.server.url}/t/${code}#token=${token}`);
  async function press(key) {
    const find = (selector) => document.querySelector(selector)?.getBoundingClientRect().toJSON();
    const { x, y } = await eventually(() => firefox.evaluate(find, `[data-key=${key}]`), key);
    await firefox.click(x + 20, y + 20);
  }
  await Promise.all([talk(chromium), press('talk')]);
  await hears(chromium, ['Di']);
  // Without a sound card Firefox runs no AudioContext, so the page's own light has to tell that the beeps arrive.
  const playsAnn = () => document.body.dataset.speaking?.includes('0') && !document.querySelector('audio').paused;
  await eventually(() => firefox.evaluate(playsAnn), 'a beep in Firefox');
  await press('call-mute');
  await hears(chromium, []);
  await mouse.press(chromium, 'Leave call');
  assert.deepEqual(await chromium.evaluate(() => window.microphones.map(({ readyState }) => readyState)), ['ended']);
});

// They speak in turn, because eight pages that all encode for seven others need more than two cores.
test('in a call of eight everyone hears everyone, and a speaker sends under 300 kbit/s', async () => {
  const names = Object.keys(TONES);
  const { pages } = await seatEveryone(pegs, names, { seats: 8 }, () => ({ screen: 'phone' }));
  await talk(pages.Ann);
  await Promise.all(names.slice(1).map((name) => mouse.press(pages[name], 'Just listen')));
  for (const name of names) {
    if (name !== 'Ann') await mouse.press(pages[name], 'Unmute');
    await Promise.all(names.map((other) => hears(pages[other], other === name ? [] : [name])));
    if (name !== 'Hal') await mouse.press(pages[name], 'Mute');
  }

  const sent = () =>
    pages.Hal.evaluate(async () => {
      const reports = await Promise.all(window.connections.map((it) => it.getStats()));
      const transports = reports.flatMap((report) => [...report.values()].filter(({ type }) => type === 'transport'));
      // With the headers of UDP and IPv6.
      const bits = transports.reduce((sum, { bytesSent, packetsSent }) => sum + 8 * (bytesSent + 48 * packetsSent), 0);
      return { bits, ms: performance.now() };
    });
  const first = await sent();
  const last = await eventually(() => sent().then((now) => now.bits > first.bits + 600_000 && now), 'packets');
  const kilobitsPerSecond = (last.bits - first.bits) / (last.ms - first.ms);
  assert.ok(kilobitsPerSecond < 300, `${kilobitsPerSecond} kbit/s`);
});
