import assert from 'node:assert/strict';
import { test } from 'node:test';
import { playGame, pressInMore, showsCircle, showsStandings, ticketOf } from './support/circles.js';
import { codeOf, mouse, sees, showsLobby } from './support/hands.js';
import { setUp } from './support/index.js';

const pegs = setUp();
const { press, type } = mouse;

/** As an old Excel saves it in Europe. */
const PAPER = Buffer.from(
  'Family tally;;\r\n;;\r\nWon;NAME;Played\r\n700;Ann;1200\r\n20;Bo;40\r\n3;Zoë;9\r\n5;Cy;6\r\n11;Grandpa;12\r\n',
  'latin1',
);

async function upload(page, buffer) {
  const choosing = page.waitForEvent('filechooser');
  await press(page, 'Upload a spreadsheet');
  await (await choosing).setFiles({ name: 'tally.csv', mimeType: 'text/csv', buffer });
}

/** Everyone opens the link and taps once. They go back to the circle, and their seats play through sockets. */
async function playSunday(pages, link) {
  await Promise.all(pages.map((page) => page.goto(link).then(() => showsCircle(page))));
  await Promise.all(pages.map((page) => page.locator('.button.main').click()));
  await Promise.all(pages.map(showsLobby));
  assert.equal(new Set(pages.map(codeOf)).size, 1, 'pressing at once gives one table');
  const seats = await Promise.all(pages.map(async (page) => pegs.connect(await ticketOf(page))));
  await Promise.all(pages.map((page) => press(page, 'Circle').then(() => showsCircle(page))));
  const result = await playGame(seats);
  // Six hours can't pass in a test, so they give up the table instead.
  for (const seat of seats) await seat.send({ type: 'leave' });
  return result;
}

test('five people make a circle, upload a tally and play two Sundays, across a restart and a cleared browser', async () => {
  const ann = await pegs.visit('/');
  await press(ann, /^Play with friends/, /^Start a circle/);
  await type(ann, 'Name of the circle', 'Sundays');
  await ann.getByRole('dialog').last().getByLabel('Your name').fill('Ann');
  await press(ann, 'Make the circle');
  const link = await ann.getByRole('textbox', { name: 'Link', exact: true }).inputValue();
  const path = new URL(link).pathname;

  await press(ann, 'Add the paper tally');
  await upload(ann, Buffer.from('name,played,won\nAnn,5,2\nBo,3,4\n'));
  await sees(ann, 'Row 3: There are more wins than games.');
  await press(ann, 'Go back');
  await upload(ann, PAPER);
  await sees(ann, '5 names were understood.');
  await press(ann, 'Keep this tally');
  await pressInMore(ann, 'Teams, rules and call', 'Everyone with everyone, in turn', 'Make your own rule sheet');
  for (const key of ['pegs_home-3', 'one_out-true']) {
    await ann.locator(`[data-key=rule-${key.split('-')[0]}]`).click();
    await ann.locator(`[data-key=${key}]`).click();
    await ann.locator(`[data-key=${key}][aria-pressed=true]`).waitFor();
  }

  const pages = [ann];
  for (const name of ['Bo', 'Cy', 'Zoë', 'Eli']) {
    const page = await pegs.visit(path, { screen: 'phone' });
    if (name === 'Zoë') await press(page, 'I am Zoë');
    else await type(page, 'Your name', name).then(() => press(page, 'Join the circle'));
    await showsCircle(page);
    pages.push(page);
  }
  const [, bo, cy] = pages;
  const first = await playSunday(pages, link);

  await pegs.server.kill();
  await pegs.server.start();
  // Safari clears Bo's storage, and Cy clears everything.
  for (const page of [bo, cy]) await page.evaluate(() => localStorage.clear());
  await cy.context().clearCookies();
  await cy.goto('about:blank');
  await cy.goto(link);
  await press(cy, 'I am Cy');
  await sees(cy, 'Waiting to be let in');
  await bo.goto(pegs.server.url);
  await press(bo, /^Sundays(?!:)/, 'Yes, that is Cy');
  await showsCircle(cy);

  const second = await playSunday(pages, link);
  assert.notDeepEqual([...second.teams].sort(), [...first.teams].sort(), 'the partners have changed');

  const standings = { Ann: [700, 1200], Bo: [20, 40], Zoë: [3, 9], Cy: [5, 6], Eli: [0, 0] };
  for (const [name, [won, played]] of Object.entries(standings))
    standings[name] = [won + [first, second].filter(({ winners }) => winners.includes(name)).length, played + 2];
  await Promise.all(pages.map((page) => showsStandings(page, { ...standings, Grandpa: [11, 12] })));
});
