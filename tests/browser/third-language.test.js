import assert from 'node:assert/strict';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { filesOf, textsOf } from '../../scripts/generate/languages.js';
import { mouse, sees } from './support/hands.js';
import { World } from './support/index.js';
import { copyOfWeb } from './support/web-folder.js';

/** ISO 639 keeps this code for private use, so no real translation can have it. */
const CODE = 'qaa';
const translated = (text) => `¡${text}`;

test('one folder gives a language to the page, link previews, error pages and the offline page', async (context) => {
  const webDir = await copyOfWeb(context);
  await mkdir(join(webDir, 'lang', CODE));
  for (const file of filesOf('en')) {
    const texts = Object.entries(textsOf('en', [file])).map(([key, text]) => [key, translated(text)]);
    // As Notepad may save it.
    await writeFile(join(webDir, 'lang', CODE, file), `\ufeff${JSON.stringify(Object.fromEntries(texts))}\r\n`);
  }
  const pegs = new World({ webDir });
  context.after(() => pegs.stop());
  await pegs.start();
  const { code } = await pegs.createTable();

  const chooser = await pegs.visit(`/t/${code}`);
  await mouse.press(chooser, 'Preferences', translated('English'));
  await sees(chooser, translated(textsOf('en')['landing.sit']));

  const page = await pegs.visit(`/t/${code}`, { locale: CODE, serviceWorkers: 'allow' });
  await sees(page, translated(textsOf('en')['landing.sit']));
  const title = await page.locator('meta[property="og:title"]').getAttribute('content');
  assert.equal(title, translated('Ann invites you to play Pegs and Jokers'));
  await page.evaluate(() => navigator.serviceWorker.ready);
  await page.goto(`${pegs.server.url}/no/such/page`);
  assert.equal(await page.getByRole('heading').first().textContent(), translated('This address won’t open'));

  await writeFile(join(webDir, 'lang', CODE, 'pages.json'), '{"offline": "a" "away": "b"}');
  const { error } = await (await fetch(pegs.server.url)).json();
  assert.match(error.message, /lang\/qaa\/pages\.json.* line 1 column 17/);

  await pegs.server.kill();
  await page.reload();
  await sees(page, translated('No connection to the game'));
  await pegs.reset();
});
