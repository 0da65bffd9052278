import { showsGame } from './hands.js';

/** Opens a game in which these seats' people already play together on one device. */
export async function openTogether(pegs, { code, tokens }, options) {
  const page = await pegs.newPage(options);
  await page.goto(`${pegs.server.url}/healthz`);
  await page.evaluate((group) => localStorage.setItem('pegs.v1.sharing', JSON.stringify([group])), { code, tokens });
  await page.goto(`${pegs.server.url}/t/${code}#token=${tokens[0]}`);
  await showsGame(page);
  return page;
}

/** The cards whose faces are on the page, sorted. */
export const cardsShown = (page) =>
  page.locator('.hand-card').evaluateAll((cards) => cards.map((card) => card.dataset.card).sort());
