import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAccessible, INSECURE_HOST, setUp, SHORT_GAME } from './support/index.js';
import { takeTurn, waitForTurn } from './support/play.js';
import { openStaged } from './support/staged.js';
import { boxOf } from './support/steady.js';

const pegs = setUp();
const onTurn = ({ game, you }) => game.phase === 'play' && you.legal.length > 0;
const shownPegs = (page) =>
  page
    .locator('.peg[data-peg]')
    .evaluateAll((all) => Object.fromEntries(all.map(({ dataset }) => [dataset.peg, dataset.place])));

async function startedTable(options) {
  const ann = await pegs.createTable(options);
  await ann.start();
  return ann;
}

test('a whole game with house rules is played by keyboard alone, and the board ends as the server has it', async () => {
  const ann = await startedTable({
    rules: { ...SHORT_GAME, nine: 'may_split', two: 'may_swap', faces: 'ranked', mercy: 2 },
  });
  const page = await pegs.open(ann);
  // Hints bring the game to an end; every third turn takes what the focus offers.
  for (let turn = 0; await takeTurn(page, { by: 'keyboard', hint: turn % 3 > 0 }); turn++);
  const { game } = await ann.until((view) => view.game.phase === 'over');
  assert.deepEqual(await shownPegs(page), game.pegs);
  await page
    .locator('.result h2')
    .getByText(/wins?!/)
    .waitFor();
});

test('the player on the dealer’s right cuts where they like', async () => {
  const ann = await pegs.createTable();
  const players = [ann];
  for (const name of ['Bo', 'Cy', 'Di']) players.push(await pegs.join(ann.code, name));
  await ann.start();
  const page = await pegs.open(players[ann.view.game.turn], { screen: 'phone', touch: true });
  await page.getByRole('slider').fill('40');
  await assertAccessible(page);
  await page.getByRole('button', { name: 'Cut at 40' }).tap();
  await ann.until(({ game }) => game.phase === 'play');
  assert.equal(ann.events.find(({ type }) => type === 'cut').at, 40);
});

test('a card that can’t be played gives the server’s reason, and a hint sets up a move until the host turns hints off', async () => {
  const position = { size: 6, hand: ['5D', 'KS'] };
  const { page, ann } = await openStaged(pegs, position, { screen: 'phone', touch: true });
  await page.locator('[data-card="5D"]').first().tap();
  assert.match(await page.locator('#prompt').innerText(), /can’t bring a peg out of start/);
  await page.getByRole('button', { name: 'Hint' }).tap();
  await page.locator('#prompt').getByText('Hint:').waitFor();
  const hinted = await page.locator('.hand [aria-pressed=true]').getAttribute('data-card');
  const heard = ann.events.length;
  await page.locator('.confirm').tap();
  await ann.until(() => ann.events.length > heard);
  assert.equal(ann.events[heard].card, hinted);
  await ann.send({ type: 'configure', hints: false });
  await page.locator('.tool.hint').waitFor({ state: 'hidden' });
});

test('on plain http, where there is no wake lock, a film keeps the screen on and turns are taken by touch', async () => {
  const ann = await startedTable({ seats: 8 });
  const page = await pegs.open(ann, {
    screen: 'phone',
    touch: true,
    origin: `http://${INSECURE_HOST}:${pegs.server.port}`,
  });
  for (let turn = 0; turn < 4; turn++) assert.ok(await takeTurn(page, { by: 'tap' }));
  await waitForTurn(page);
  assert.equal(await page.evaluate(() => 'wakeLock' in navigator), false);
  await page.waitForFunction(
    () => document.querySelector('.wake-film').readyState >= 2 && !document.querySelector('.wake-film').paused,
  );
});

test('a television shows the live board and the log, with no cards or buttons', async () => {
  const ann = await startedTable({ seats: 8 });
  const page = await pegs.visit(`/t/${ann.code}?tv`, { screen: 'television', reducedMotion: 'no-preference' });
  await page.locator('.board').waitFor();
  const { game } = await ann.playUntil(
    (view) => onTurn(view) && Object.values(view.game.pegs).some((place) => place !== 'S'),
  );
  await page.locator(`.game[data-turn-id="${game.turn_id}"]`).waitFor();
  for (const [peg, place] of Object.entries(game.pegs))
    await page.locator(`[data-peg="${peg}"][data-place="${place}"]`).waitFor();
  assert.equal(await page.locator('.game button').count(), 0);
  assert.ok(await page.locator('.side-log li').first().isVisible());
  assert.ok((await boxOf(page.locator('.board'))).height > 1000);
  await assertAccessible(page);
});

test('the replay steps and scrubs through a finished game with open hands, its race and its figures', async () => {
  const ann = await startedTable({ rules: SHORT_GAME });
  const { game } = await ann.playUntil();
  const record = await (await fetch(`${pegs.server.url}/api/tables/${ann.code}/games/1`)).json();
  const page = await pegs.open(ann, { screen: 'phone', touch: true });
  const finalHand = () =>
    page
      .locator('.game .hand-card')
      .evaluateAll((cards) => cards.map((card) => card.querySelector('span').textContent).join(''));
  await page
    .locator('.result')
    .getByRole('button', { name: /replay/i })
    .tap();
  const replay = page.locator('.replay');
  await replay.waitFor();
  assert.equal(await replay.locator('.open-hand svg').count(), record.hands.flat().length);
  await replay.getByRole('button', { name: 'Next turn' }).tap();
  assert.match(
    await replay.getByRole('status').innerText(),
    new RegExp(`Turn 1 of ${record.turns.length}\\. ${record.seats[record.turns[0].seat].name}`),
  );
  await replay.getByRole('slider').press('End');
  assert.deepEqual(await shownPegs(replay), game.pegs);
  assert.equal(`${await replay.locator('.open-hand').first().getAttribute('aria-label')}, `, await finalHand());
  assert.match(await replay.locator('.chart li').nth(game.winner).innerText(), /100%/);

  const turns = ann.events.filter(({ type }) => type === 'play' || type === 'discard');
  const mine = turns.filter(({ seat }) => seat === 0);
  const hits = (some) => some.flatMap(({ moves = [] }) => moves).filter(({ hit, to }) => hit && to === 'S');
  const jokers = [...mine.map(({ card }) => card), ...ann.view.you.hand].filter((card) => card === 'JOKER');
  const figures = [
    jokers,
    hits(mine),
    hits(turns).filter(({ peg }) => peg < 5),
    mine.filter(({ type }) => type === 'discard'),
  ];
  assert.deepEqual(
    await replay.locator('tbody tr').first().locator('td').allInnerTexts(),
    figures.map(({ length }) => String(length)),
  );
  await assertAccessible(page);
});
