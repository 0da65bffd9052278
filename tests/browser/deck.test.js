/** The pictures on the cards, which come from a file of their own. */

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setUp } from './support/index.js';
import { playCard, stageAndConnect } from './support/staged.js';

const pegs = setUp();
const HAND = ['KS', 'QH', 'JC', 'JOKER', 'AD', 'KH'];

/** In the page: whether every picture on every card, face or back, has been drawn. */
function hasPictures() {
  const pictures = [...document.querySelectorAll('use[href^="#deck-"]')].filter((use) => !use.closest('defs'));
  return pictures.length > 6 && pictures.every((use) => use.getBBox().width > 0);
}

async function openHand(page) {
  const table = await stageAndConnect(pegs, { hand: HAND });
  await page.goto(`${pegs.server.url}/t/${table.code}#token=${table.tokens[0]}`);
  await page.locator('.hand .card-face').first().waitFor();
  return table;
}

test('without its pictures a card shows its rank and a large mark, and they come with a later move', async () => {
  const page = await pegs.newPage();
  await page.route('**/deck.svg', (route) => route.fulfill({ status: 503 }));
  const { ann } = await openHand(page);
  assert.equal(await page.evaluate(hasPictures), false);
  const shown = await page.locator('.hand .card-face').evaluateAll((faces) =>
    faces.map((face) => {
      const share = face.querySelector('path').getBoundingClientRect().width / face.getBoundingClientRect().width;
      return `${face.textContent} ${share > 1 / 3 ? 'marked' : 'blank'}`;
    }),
  );
  assert.deepEqual(shown.sort(), ['A marked', 'J marked', 'JOKER marked', 'K marked', 'K marked', 'Q marked']);

  await page.unrouteAll({ behavior: 'wait' });
  await playCard(ann, 'KH');
  await page.waitForFunction(hasPictures);
  assert.equal(await page.locator('.deck-art').count(), 1);
});

test('each suit has its own robe, in forced colours too', async () => {
  const page = await pegs.newPage({ forcedColors: 'active' });
  await openHand(page);
  await page.waitForFunction(hasPictures);
  const robes = await page
    .locator('.hand :is(.suit-H, .suit-S, .suit-C, .suit-D) use')
    .evaluateAll((figures) => figures.map((figure) => getComputedStyle(figure).color));
  assert.equal(new Set(robes).size, 4);
});
