/** Whose review it is, and what "Try it from here" makes of it. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { codeOf, mouse, sees } from './support/hands.js';
import { assertAccessible, setUp } from './support/index.js';
import { openTogether } from './support/sharing.js';
import { playCard, stageAndConnect } from './support/staged.js';
import { endByAgreement } from './support/tables.js';

const pegs = setUp();

/** Ann's 5 takes a peg home, and her 9 and 10 take it past. Bo's 8 is a shortcut, and his 5 is not. */
const POSITION = {
  pegs: [['T1', 'H5', 'H4'], ['T26', 'H5', 'H4', 'H3', 'H2'], [], []],
  hands: [['5S', '9S', '10S'], ['8S', '5H', '4H'], ['3C'], ['3D']],
};

async function bothGoWrong(seats) {
  await playCard(seats[0], '9S');
  await playCard(seats[1], '5H');
}

async function takeOver(host, request) {
  const { code } = host;
  const { token } = await pegs.server.post(`/api/tables/${code}/requests`, request);
  const { table } = await host.until((view) => Object.keys(view.table.requests ?? {}).length > 0);
  await host.send({ type: 'answer_request', request: Number(Object.keys(table.requests)[0]), accept: true });
  return pegs.connect({ code, token });
}

async function play(page, card) {
  await page.locator(`.game[data-my-turn] .hand [data-card="${card}"]`).click();
  await page.locator('.controls .confirm').click();
}

test('a new move is graded against the review’s, with both of the player’s colours still theirs', async () => {
  const { code, seats, ticket } = await stageAndConnect(pegs, { ...POSITION, players: ['Ann', 'Bo', 'Ann', 'Bo'] });
  await bothGoWrong(seats);
  await playCard(seats[2], '3C');
  await endByAgreement(seats.slice(0, 2));
  const page = await pegs.open(ticket(0));
  await mouse.press(page, 'Review');
  await sees(page, 'Your move takes your red peg past its home.');
  await mouse.press(page, 'Try it from here');
  await page.waitForURL((url) => !url.pathname.includes(code));
  const first = codeOf(page);
  const { table } = (await pegs.connect({ code: first })).view;
  assert.deepEqual(
    Object.values(table.seats).map(({ kind }) => kind),
    ['human', 'bot', 'human', 'bot'],
  );

  await page.reload();
  await play(page, '10S');
  await sees(page, 'The review’s move is better');
  await sees(page, 'Your new move takes your red peg past its home.');
  await assertAccessible(page);
  await mouse.press(page, 'Try again');
  await page.waitForURL((url) => !url.pathname.includes(first));
  const searches = async () =>
    (await (await fetch(`${pegs.server.url}/metrics`)).text()).match(/^pegs_hint_searches_total (\d+)/m)[1];
  const searched = await searches();
  await mouse.press(page, 'Hint');
  await sees(page, 'Hint: This move takes your red peg home.');
  assert.equal(await searches(), searched);
  await page.locator('.controls .confirm').click();
  await sees(page, 'You found the review’s move');
  await mouse.press(page, 'Back to the table');
  await page.waitForURL((url) => url.pathname.includes(code));
  await page.locator('.result').waitFor();
});

test('a latecomer is not shown the mistakes made at their seat, even under the same name', async () => {
  const { code, seats, ann } = await stageAndConnect(pegs, POSITION);
  await bothGoWrong(seats);
  const late = await takeOver(ann, { name: 'Bo', seat: 1 });
  await endByAgreement([ann, late, seats[2], seats[3]]);
  const page = await pegs.open({ code, token: late.token });
  await mouse.press(page, 'Review');
  await sees(page, 'You took no turns in this game.');
  await mouse.press(page, 'Bo');
  await sees(page.locator('.review-player h3'), 'Bo');
  await sees(page, 'No move stood out.');
  assert.equal(await page.locator('.moment').count(), 0);
});

test('a team goes by those whose game it was, not by someone who sat down at the end', async () => {
  const { seats, ann, ticket } = await stageAndConnect(pegs, POSITION);
  await bothGoWrong(seats);
  const late = await takeOver(ann, { name: 'Gus', seat: 1 });
  await endByAgreement([ann, late, seats[2], seats[3]]);
  const page = await pegs.open(ticket(0));
  await mouse.press(page, 'Review');
  await sees(page, 'Your move takes your peg past its home.');
  assert.deepEqual(await page.locator('.score th').allTextContents(), ['Ann and Cy', 'Bo and Dilarə']);
  assert.match(await page.locator('.review-teams').textContent(), /Ann and Cy.*Bo and Dilarə/);
});

test('at a practice table the game’s bots keep their names and seats', async () => {
  const players = ['Ann', 'Bo', 'Cy', { bot: 'easy' }];
  const { code, seats, ann } = await stageAndConnect(pegs, { ...POSITION, players });
  await bothGoWrong(seats);
  await endByAgreement(seats.slice(0, 3));
  const made = await pegs.server.post(`/api/tables/${code}/games/1/practice`, { name: 'Ann', turn: 0 });
  const names = Object.values((await pegs.connect(made)).view.table.seats).map(({ name }) => name);
  assert.deepEqual([names[3], new Set(names).size], [ann.view.table.seats[3].name, 4]);
});

test('on a shared device each player has their own mistakes, by name', async () => {
  const { code, seats, tokens } = await stageAndConnect(pegs, POSITION);
  await bothGoWrong(seats);
  await endByAgreement(seats);
  const page = await openTogether(pegs, { code, tokens: tokens.slice(0, 2) });
  await mouse.press(page, 'Review', 'Ann');
  await sees(page, 'The move played takes Ann’s peg past its home.');
  await mouse.press(page, 'Bo');
  await sees(page, 'The better move gives Bo’s peg a shortcut of 64 holes.');
  assert.doesNotMatch(await page.locator('.review').innerText(), /\byour?\b/i);
});
