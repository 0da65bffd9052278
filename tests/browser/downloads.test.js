import assert from 'node:assert/strict';
import { test } from 'node:test';
import { makeCircle, playGame, pressInMore, showsCircle } from './support/circles.js';
import { mouse, sees } from './support/hands.js';
import { setUp, SHORT_GAME } from './support/index.js';

const pegs = setUp();

/** Opens `path` as the app on an iPhone's home screen does, with a share sheet that notes what it is given. */
async function openInApp(path) {
  const page = await pegs.newPage({ screen: 'phone' });
  page.on('download', () => assert.fail('a download would trap the app'));
  await page.addInitScript(() => {
    const share = async ({ files: [file] }) => {
      if (window.isTapSpent) throw Object.assign(new Error(), { name: 'NotAllowedError' });
      window.shared = `${file.name} ${file.type} ${await file.text()}`;
    };
    Object.assign(navigator, { standalone: true, canShare: () => true, share });
  });
  await page.goto(pegs.server.url + path);
  return page;
}

async function shared(page) {
  const file = await (await page.waitForFunction(() => window.shared)).jsonValue();
  await page.evaluate(() => delete window.shared);
  return file;
}

test('in the iPhone’s app a circle’s calendar file and tally go to the share sheet', async () => {
  const circle = await makeCircle(pegs, ['Ann']);
  await circle.act('Ann', { type: 'configure', next_night: Date.now() + 86_400_000 });
  const page = await openInApp(await circle.privateLink('Ann'));
  await showsCircle(page);
  await page.locator('[data-key="night.ics"]').click();
  assert.match(await shared(page), /^night\.ics text\/calendar BEGIN:VCALENDAR/);
  await pressInMore(page, 'Download the tally', 'Download the standings');
  assert.match(await shared(page), /^Sundays - .*\.csv text\/csv .*Ann/s);
});

test('there a record does too, with a second tap if it came slowly, and without a share sheet the app says so', async () => {
  const ann = await pegs.createTable({ rules: SHORT_GAME });
  await playGame([ann]);
  const page = await openInApp(`/t/${ann.code}#token=${ann.token}`);
  await page.evaluate(() => (window.isTapSpent = true));
  await mouse.press(page, 'Download the record');
  await page.locator('dialog[open]').waitFor();
  await page.evaluate(() => (window.isTapSpent = false));
  await mouse.press(page, 'Save');
  assert.match(
    await shared(page),
    new RegExp(`^pegs-${ann.code}-1.json application/json .*${ann.view.game.seed}`, 's'),
  );

  await page.evaluate(() => delete navigator.canShare);
  await mouse.press(page, 'Download the record');
  await sees(page, 'Open the game in Safari');
});
