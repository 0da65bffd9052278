import assert from 'node:assert/strict';
import { test } from 'node:test';
import { mouse, sees } from './support/hands.js';
import { assertAccessible, setUp, SHORT_GAME } from './support/index.js';
import { atEverySize, layoutFaults, setTextScale } from './support/layout.js';
import { openStaged, playCard, stageAndConnect } from './support/staged.js';
import { boxesOf } from './support/steady.js';
import { endByAgreement } from './support/tables.js';

const pegs = setUp();
const FOUR_HOME = ['H2', 'H3', 'H4', 'H5'];
const BOT = { bot: 'easy' };

/** Every team is a step from home. Ann wins with an ace once the others have had a turn each. */
const NEARLY_OVER = {
  pegs: [
    ['T3', ...FOUR_HOME],
    ['T15', ...FOUR_HOME],
    ['H1', ...FOUR_HOME],
    ['H1', ...FOUR_HOME],
  ],
  hands: [['AS'], ['2C'], ['5D'], ['3C']],
  turn: 3,
};

test('the result names the winners, tells of the race, leaves the board in sight and has one main button', async () => {
  const { page, seats } = await openStaged(pegs, NEARLY_OVER, { screen: 'phone' });
  await playCard(seats[3], '3C');
  await playCard(seats[0], 'AS', 'H1');
  await page.locator('.result .chart').waitFor();
  assert.equal(await page.locator('.result-head h2:focus').innerText(), 'Ann and Cy win!');
  assert.deepEqual(await page.locator('.highlights li').allInnerTexts(), [
    `A close finish: the runners-up got to ${seats[0].view.game.progress[1]}%.`,
    'The game took 2 turns.',
  ]);
  assert.deepEqual(await page.locator('.result .primary').allInnerTexts(), ['Another game!']);
  await assertAccessible(page);
  await atEverySize(page, async (name) => {
    assert.deepEqual(await layoutFaults(page, '.room-game'), [], name);
    const [board, result, again] = await boxesOf(
      ...['.board', '.result', '.result .primary'].map((part) => page.locator(part)),
    );
    assert.ok(board.height > 140 && (board.y + board.height <= result.y || board.x + board.width <= result.x), name);
    assert.ok(again.y + again.height <= page.viewportSize().height, name);
  });
  await mouse.press(page, 'Watch the replay');
  await page.locator('.replay').waitFor();
  await atEverySize(page, async (name) => assert.deepEqual(await layoutFaults(page), [], `the replay, ${name}`));
});

test('the replay’s buttons stay in place, however long the caption is', async () => {
  const { page, seats } = await openStaged(pegs, NEARLY_OVER, { screen: 'phone' });
  await playCard(seats[3], '3C');
  await playCard(seats[0], 'AS', 'H1');
  await setTextScale(page, 2);
  await mouse.press(page, 'Watch the replay');
  const boxes = () => boxesOf(page.locator('.replay-buttons'), page.locator('.replay-caption'));
  const [buttons, caption] = await boxes();
  await mouse.press(page, 'To the end');
  const [buttonsAfter, captionAfter] = await boxes();
  assert.ok(captionAfter.height > caption.height);
  assert.deepEqual(buttonsAfter, buttons);
});

test('the result and the replay credit each turn to who played it, and mark bots', async () => {
  const hands = [['2H', 'AS'], ['2C'], ['AD', '2D'], ['3C']];
  const position = { ...NEARLY_OVER, pegs: NEARLY_OVER.pegs.with(0, ['T1', ...FOUR_HOME]), hands, turn: 0 };
  const { page, ann, seats } = await openStaged(pegs, position);
  await playCard(ann, '2H');
  await seats[2].send({ type: 'stand_in', seat: 2, on: true });
  await playCard(seats[1], '2C');
  await ann.until(({ game }) => game.phase === 'over');
  await seats[2].send({ type: 'stand_in', seat: 2, on: false });
  await page.getByRole('heading', { name: 'Ann and Cy win!' }).waitFor();

  await mouse.press(page, 'Watch the replay', 'To the end');
  assert.match(await page.locator('.replay-caption').innerText(), /Cy’s stand-in bot played the ace of diamonds/);
});

test('a seat that changed hands has figures for each who played it', async () => {
  const hands = [
    ['2H', '3H'],
    ['10C', '2C'],
    ['4D', '5D'],
    ['4S', '5S'],
  ];
  const { page, ann, seats } = await openStaged(pegs, { pegs: [['T34'], ['T26']], hands });
  for (const [seat, card] of ['2H', '10C', '4D', '4S'].entries()) await playCard(seats[seat], card);
  await ann.send({ type: 'remove', seat: 1 });
  await playCard(ann, '3H');
  const { table } = await ann.until(({ game }) => game.turn === 2);
  await endByAgreement([ann, seats[2], seats[3]]);
  await mouse.press(page, 'Watch the replay');
  const row = (name) => page.locator('.figures tbody tr', { has: page.getByText(name, { exact: true }) });
  assert.equal(await row('Bo').locator('td').nth(1).innerText(), '1');
  assert.equal(await row(`${table.seats[1].name} (bot)`).locator('td').nth(1).innerText(), '0');
});

test('someone in the replay is told that the next game has begun, and the earlier game keeps its fair-deal check', async () => {
  const table = await stageAndConnect(pegs, {
    players: ['Ann', 'Bo', BOT, BOT],
    rules: SHORT_GAME,
    seed: 1,
    dealer: 1,
  });
  const [ann, bo] = table.seats;
  const page = await pegs.open(table.ticket(1));
  await page.locator('.board').waitFor();
  await endByAgreement([ann, bo]);
  const { seed } = (await ann.until(({ game }) => game.seed)).game;
  await mouse.press(page, 'Watch the replay');
  await page.locator('.replay').waitFor();
  assert.equal(await page.locator('.replay-news').textContent(), '');
  await ann.send({ type: 'rematch' });
  await sees(page.getByRole('alert'), 'The next game has begun.');
  await mouse.press(page, 'Go to the game', 'Menu', 'Finished games', 'Is the deal fair?');
  await sees(page, seed);
  await sees(page, 'The seed fits the seal that this browser saw');
});
