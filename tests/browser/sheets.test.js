import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { sheetPath } from '../../web/sheet/link.js';
import { makeCircle, pressInMore } from './support/circles.js';
import { codeOf, named, sees, showsLobby, topmost, touch } from './support/hands.js';
import { assertAccessible, setUp } from './support/index.js';
import { layoutFaults } from './support/layout.js';
import { playToEnd, skipMiddle, takeTurn } from './support/play.js';
import { BINARY } from './support/server.js';
import { firstAction, openStaged } from './support/staged.js';

const pegs = setUp();

const RV_CLUB = {
  name: 'RV club',
  decks: 'each',
  team_pegs: true,
  mercy: 3,
  words: 'home_castle',
  cards: { 9: { split: 'opposite', must_split: true }, 10: { split: 'any_colours' }, JOKER: { out: true } },
};
/** `PEGS_WHOLE_GAMES=1` plays with all five pegs, which takes minutes. */
const IS_SHORTENED = !process.env.PEGS_WHOLE_GAMES;

/** Opens a card's row in the editor, and gives an answer to each question. */
async function answer(page, rank, answers) {
  const row = page.locator(`details:has([data-key="card-${rank}"])`);
  if ((await row.getAttribute('open')) === null) await row.locator('summary').tap();
  for (const [question, name] of answers) {
    const choice = named(row.getByRole('group', { name: question }), name);
    await choice.tap();
    await choice.and(page.locator('[aria-pressed=true]')).waitFor();
  }
}

/** Presses Print, and gives the number of pages on each common paper. */
async function pagesPrinted(page) {
  const asked = page.evaluate(() => new Promise((resolve) => (window.print = () => resolve())));
  await touch.press(page, 'Print');
  await asked;
  const margin = { top: '15mm', right: '15mm', bottom: '15mm', left: '15mm' };
  const pages = async (format) => String(await page.pdf({ format, margin })).match(/\/Type \/Page\b/g).length;
  return [await pages('Letter'), await pages('A4')];
}

test('the RV club’s sheet is entered, printed, sent, and played to the end at six seats on phones', async () => {
  const maker = await pegs.visit('/rules', touch.pageOptions);
  await touch.press(maker, 'Change the sheet');
  await answer(maker, 9, [
    ['share the 9', 'One ahead and one back, in either order'],
    ['Must it be split', 'Yes'],
    ['swap', 'Yes'],
  ]);
  await sees(maker, 'not kept yet: The 9 can’t both swap and split.');
  await assertAccessible(maker);
  await answer(maker, 10, [['share the 10', /^Any two colours/]]);
  // The answer about the 10 is kept, although the 9 is still impossible.
  await maker.locator('.page').getByText('between any two colours').waitFor();
  await answer(maker, 9, [['swap', 'No']]);
  await answer(maker, 'JOKER', [['bring a peg out', 'Yes']]);
  await touch.press(
    maker,
    'There is a deck for each seat.',
    /any peg of your team/,
    /^After 3 discards/,
    /to the “castle”/,
  );
  await touch.type(maker, 'Name of the sheet', RV_CLUB.name);
  assert.deepEqual(await pagesPrinted(maker), [1, 1]);
  assert.match(await maker.locator('.printed').textContent(), /RV club.*castle.*between any two colours/s);
  await touch.press(maker, 'Send as a link');
  const link = await topmost(maker).getByRole('textbox', { name: 'Link' }).inputValue();

  const ann = await pegs.visit(link, { origin: '', ...touch.pageOptions });
  await touch.press(ann, 'Play by these rules', '6');
  await touch.type(ann, 'Your name', 'Ann');
  await touch.press(ann, 'Make a table');
  await showsLobby(ann);
  const code = codeOf(ann);
  const witness = await pegs.connect({ code });
  assert.deepEqual([witness.view.table.size, witness.view.table.rules], [6, RV_CLUB]);
  const bo = await pegs.visit(`/t/${code}`, touch.pageOptions);
  await touch.type(bo, 'Your name', 'Bo');
  await touch.press(bo, 'Take a seat');
  await sees(bo, '10: Moves a peg 10 ahead, or splits 10 between any two colours, either way.');
  if (IS_SHORTENED)
    await touch.press(
      ann,
      'Change the rule sheet',
      /^3 pegs of each colour begin in the castle/,
      /one peg already out/,
      'Done',
    );
  await touch.press(ann, 'Fill with bots', 'Start the game');

  // Bo plays straight after Ann, so her move waits for him.
  await ann.locator('.game').waitFor();
  for (let isAnnsMove = false; !isAnnsMove;) {
    const { game } = await witness.until(({ game }) => game?.turn < 2);
    isAnnsMove = game.turn === 0 && game.phase === 'play';
    await takeTurn([ann, bo][game.turn], { by: 'tap' });
    await witness.until((view) => view.game.turn_id > game.turn_id);
  }
  await touch.press(ann, 'Take back');
  await touch.press(bo, 'Allow it');
  await sees(bo, 'Ann took a move back.');
  await skipMiddle(pegs, [ann, bo]);
  await playToEnd([ann, bo], { by: 'tap', hint: true });

  await touch.press(ann, 'Review');
  await ann.locator('.review-player').waitFor({ timeout: 300_000 });
  const input = await (await fetch(`${pegs.server.url}/api/tables/${code}/games/1`)).text();
  assert.match(String(execFileSync(BINARY, ['verify', '-'], { input })), /^Verified.*Decks: 6; jokers in each: 2/s);
  execFileSync(process.execPath, [new URL('../../docs/examples/redo-shuffle.js', import.meta.url).pathname], { input });
});

test('each new kind of move is made by touch and by keyboard', async () => {
  const cards = { 4: { walk: [4, -4] }, 5: { corner: true, jump: 'track', swap: true }, 10: { split: 'any_colours' } };
  const pieces = [['T18'], ['T45'], ['T60']];
  const { page, ann, seats } = await openStaged(
    pegs,
    { rules: { cards }, pegs: pieces, hand: ['4C', '5D', '10H'] },
    touch.pageOptions,
  );
  const shows = (title) => sees(page.locator('#prompt strong'), title);
  const tap = (selector) => page.locator(selector).tap();

  await tap('[data-card="4C"]');
  await touch.press(page, '4 back');
  await shows('4 back');
  await tap('[data-card="5D"]');
  await touch.press(page, 'Next corner');
  await shows('on to the next corner');
  await touch.press(page, /^Bo’s peg/, 'Swap');
  await shows('swaps places with Bo');
  await touch.press(page, 'Hit it');
  await shows('a jump, sends Bo to start');

  await tap('[data-card="10H"]');
  await named(page, /^Bo’s peg.*Bo is an opponent/).press('Enter');
  await shows('How far with this peg?');
  assert.deepEqual(await layoutFaults(page, '.hands'), []);
  for (const key of ['-', '3']) await page.keyboard.press(key);
  await shows('Pick a second peg: 7 ahead or back');
  for (const key of ['Enter', 'Enter']) await page.keyboard.press(key);
  assert.deepEqual((await firstAction(ann)).steps, [
    { peg: 5, to: 'T42' },
    { peg: 0, to: 'T25' },
  ]);
  await seats[1].until(({ game }) => game.pegs[5] === 'T42');
});

test('the wordiest sheet prints on one page, and a damaged link says so', async () => {
  const all = { out: true, split: 'any_colours', must_split: true, jump: 'any', corner: true };
  const cards = Object.fromEntries(
    '2 3 4 5 6 7 8 9 10 J Q K'.split(' ').map((rank, i) => [rank, { ...all, walk: [i + 2, -i - 2] }]),
  );
  const rules = {
    ...RV_CLUB,
    name: 'W'.repeat(60),
    cards,
    pieces: 'marbles',
    home_entry: 'wait',
    hand: 4,
    jokers: 3,
    joker: 'forced',
    pegs_home: 1,
    one_out: true,
    split_finishes: true,
    partner_on_in_spot: 'start',
  };
  const page = await pegs.visit(sheetPath(rules), touch.pageOptions);
  assert.deepEqual(await pagesPrinted(page), [1, 1]);
  await page.goto(pegs.server.url + sheetPath(rules).slice(0, -9));
  await sees(page, 'It may have been cut short');
});

test('a circle starts from a named sheet and locks it', async () => {
  const circle = await makeCircle(pegs, ['Ann']);
  const page = await circle.open('Ann', touch.pageOptions);
  await pressInMore(page, 'Teams, rules and call', 'Make your own rule sheet', /^Wait at the door/, 'Done');
  await sees(page, 'it waits for a card that takes it in');
  await touch.press(page, /^Only organisers/);
  await named(page, /^Only organisers/)
    .and(page.locator('[aria-pressed=true]'))
    .waitFor();
});

test('no saved sheet is lost by starting from another, and an edit replaces only its own', async () => {
  const page = await pegs.visit('/rules', touch.pageOptions);
  const sheets = [
    { name: 'Club', hand: 3 },
    { name: 'Family', hand: 4 },
  ];
  await page.evaluate((json) => localStorage.setItem('pegs.v1.sheets', json), JSON.stringify(sheets));
  await page.reload();
  await touch.press(
    page,
    'Change the sheet',
    'Family',
    'Replace them',
    'There are no jokers.',
    'Standard',
    'Replace them',
    'Done',
  );
  await sees(page, 'This is the standard game.');
  assert.deepEqual(JSON.parse(await page.evaluate(() => localStorage['pegs.v1.sheets'])), [
    { ...sheets[1], jokers: 0 },
    sheets[0],
  ]);
});
