import assert from 'node:assert/strict';
import { test } from 'node:test';
import { codeOf, isCurrent, mouse, named, sees, showsGame, touch } from './support/hands.js';
import { setUp } from './support/index.js';
import { takeTurn } from './support/play.js';
import { hasty } from './support/seat.js';
import { endByAgreement } from './support/tables.js';

const pegs = setUp();

/** In this many turns, careless play makes about ten mistakes for each player. */
const TURNS = 80;

const careless = (view) => view.you.legal.find(({ overshoots }) => overshoots) ?? hasty(view);

/** Presses Play now as a first-time visitor. The `Seat` is a second device in the same place. */
async function arrive(name, { pageOptions, press }) {
  const page = await pegs.visit('/', pageOptions);
  await press(page, /^Play alone/, /^Play now/, 'Quick game');
  await page.getByRole('dialog').last().getByRole('textbox').fill(name);
  await press(page, 'Play now');
  await page.waitForURL(/\/t\//);
  const seat = await pegs.connect({ code: codeOf(page), token: await page.evaluate(() => history.state.token) });
  return { name, page, press, seat };
}

async function replayMistake({ name, page, press, seat }) {
  await press(page, 'Review');
  await sees(page.locator('.review-player h3'), name);
  const mistakes = named(page.locator('.review-player'), /^Turn \d+$/);
  assert.ok([1, 2, 3].includes(await mistakes.count()));
  for (const label of await mistakes.allInnerTexts()) {
    await press(page, label);
    await sees(page.locator('.moment .better'), 'Better');
  }
  const pegsOf = (board) =>
    board
      .locator('[data-peg]')
      .evaluateAll((all) => all.map(({ dataset }) => `${dataset.peg} ${dataset.place}`).sort());
  const position = await pegsOf(page.locator('.moment .better'));
  await press(page, 'Try it from here');
  await page.waitForURL((url) => !url.pathname.includes(seat.code));
  await page.locator('.game[data-my-turn]').waitFor();
  assert.deepEqual(await pegsOf(page.locator('.game')), position);
  assert.ok(await takeTurn(page, { hint: true }));
}

test('two visitors meet through Play now, a third watches on /tv, and each player reviews the game and replays a mistake', async () => {
  const television = await pegs.visit('/tv', { screen: 'television' });
  await sees(television, 'Exhibition between bots');
  const [ann, bo] = await Promise.all([arrive('Ann', touch), arrive('Bo', mouse)]);
  await sees(ann.page.locator('.roster'), 'Bo');
  await sees(bo.page.locator('.roster'), 'Ann');
  await ann.press(ann.page, 'Start with bots now');
  await Promise.all([showsGame(ann.page), showsGame(bo.page), showsGame(television)]);
  for (const { name } of [ann, bo]) await sees(television.locator('.race'), name);
  const seats = [ann.seat, bo.seat];
  // On a person's turn the game stands still for the television to catch up.
  const isEnough = ({ game, table }) => game?.turn_id >= TURNS && table.seats[game.turn].kind === 'human';
  await Promise.all(seats.map((seat) => seat.playUntil(isEnough, careless)));
  await isCurrent(television, ann.seat);

  if (ann.seat.view.game.phase !== 'over') await endByAgreement(seats);
  await television.locator('.result').waitFor();
  await Promise.all([ann, bo].map(replayMistake));
});
