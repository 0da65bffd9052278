import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { textsOf } from '../../scripts/generate/languages.js';
import {
  assertReadable,
  callApi,
  makeCircle,
  pressInMore,
  showsCircle,
  showsStandings,
  ticketOf,
  wake,
} from './support/circles.js';
import { codeOf, mouse, named, sees, showsLobby } from './support/hands.js';
import { setUp } from './support/index.js';
import { setTextScale } from './support/layout.js';
import { openStaged, playCard } from './support/staged.js';

const pegs = setUp();
const { press, type } = mouse;

/** Ann's 2 wins the game for her and Cy. */
const LAST_MOVE = {
  players: ['Ann', 'Bo', 'Cy', 'Grandma Josephine'],
  pegs: [['H2', 'H3', 'H4', 'H5', 'T2'], [], ['H1', 'H2', 'H3', 'H4', 'H5']],
  hand: ['2H', '3H', '4H', '5H', '6H'],
};

test('a group is kept from its result, with its game; the tally reads well on a phone at 200%', async () => {
  const table = await openStaged(pegs, LAST_MOVE, { screen: 'phone' });
  const { page: ann } = table;
  const bo = await pegs.open(table.ticket(1), { screen: 'phone', locale: 'az', colorScheme: 'dark' });
  await playCard(table.ann, '2H', 'H1');
  await press(ann, 'Keep this group', 'Make the circle');
  await sees(ann, 'Please give the circle a name.');
  await type(ann, 'Name of the circle', '<b>Sundays</b>');
  await press(ann, 'Make the circle');
  await showsStandings(ann, { Ann: [1, 1], Bo: [0, 1], Cy: [1, 1], 'Grandma Josephine': [0, 1] });
  await ann.getByRole('heading', { name: '<b>Sundays</b>' }).waitFor();

  // Bo pressed nothing, and is a member on the device that he played on.
  await press(bo, 'Dərnək');
  await showsCircle(bo);
  await setTextScale(bo, 2);
  await bo.getByText(textsOf('az')['circle.more']).click();
  await assertReadable(bo, 'the page in Azerbaijani');

  await setTextScale(ann, 2);
  await press(ann, /Cy Won/);
  await ann.getByRole('dialog').getByText('Won 1, lost 0').nth(1).waitFor();
  await assertReadable(ann, 'a person');
  await press(ann, 'Close');
  const views = { Partners: 'Ann and Cy Won 1 of 1', Chart: 'The chart in words', History: 'Won: Ann and Cy' };
  for (const [view, text] of Object.entries(views)) {
    await press(ann, view);
    await sees(ann, text);
    await assertReadable(ann, view);
  }
  await press(ann, 'Watch the replay');
  await ann.getByRole('dialog', { name: 'Replay of game 1' }).waitFor();
  await press(ann, 'Close');
  await pressInMore(ann, 'Download the tally');
  const [download] = await Promise.all([ann.waitForEvent('download'), press(ann, 'Download the standings')]);
  assert.match(await readFile(await download.path(), 'utf8'), /^\ufeff.*\bCy,1,1\b/s);
  await press(ann, 'Close', 'Strike', 'Strike');
  await sees(ann, 'Struck from the tally.');
  await press(ann, 'Standings');
  await showsStandings(ann, { Ann: [0, 0], Bo: [0, 0], Cy: [0, 0], 'Grandma Josephine': [0, 0] });
});

test('two members share a device and sit down with one tap; a third is let in from the table', async () => {
  const circle = await makeCircle(pegs, ['Ann', 'Cy']);
  const tablet = await circle.open('Ann', { screen: 'tablet' });
  await pressInMore(tablet, 'Add a person on this device');
  await type(tablet, 'Your name', 'Bo');
  await press(tablet, 'Join the circle', 'Both of us', /^Open tonight’s table/);
  await showsLobby(tablet);
  const { view } = await pegs.connect(await ticketOf(tablet));
  assert.deepEqual(
    Object.values(view.table.seats)
      .map(({ name }) => name)
      .sort(),
    ['Ann', 'Bo'],
  );

  const cy = await pegs.visit(`/c/${circle.code}`, { screen: 'phone' });
  await type(cy, 'Your name', 'cy');
  await setTextScale(cy, 2);
  await assertReadable(cy, 'the door');
  await press(cy, 'Join the circle');
  await named(cy.getByRole('dialog'), 'I am Cy').click();
  await sees(cy, 'Waiting to be let in');
  await tablet.reload();
  await press(tablet, 'Yes, that is Cy');
  await showsCircle(cy);

  // By the table's own link, Cy is still no guest.
  await cy.goto(`${pegs.server.url}/t/${codeOf(tablet)}`);
  await press(cy, 'Take a seat');
  await showsLobby(cy);
  const { tables } = await circle.as('Ann', '/now');
  assert.equal(tables[0].players.find(({ seated_as }) => seated_as === 'cy').member, circle.members.Cy.member);

  await press(tablet, 'Choose partners', 'At random');
  await tablet.getByRole('dialog').first().waitFor({ state: 'detached' });
  await press(cy, 'Circle');
  await named(cy, /^Back to your seat/).waitFor();
  await pressInMore(cy, 'Open another table');
  await showsLobby(cy);
  assert.notEqual(codeOf(cy), codeOf(tablet));
});

test('on a shared device, a late answer never shows one member’s page for another', async () => {
  const circle = await makeCircle(pegs, ['Ann', 'Bo']);
  const page = await circle.open('Bo');
  await page.goto('about:blank');
  await page.goto(pegs.server.url + (await circle.privateLink('Ann')));
  await page.locator('.circle-more summary').click();
  const forOrganisers = page.locator('[data-key=members]');
  await forOrganisers.waitFor();

  // Bo's page is held back until a later check for news has been answered and drawn.
  const held = new Promise((resolve) => page.route(`**/api/circles/${circle.code}`, resolve, { times: 1 }));
  await press(page, 'Bo');
  const late = await held;
  for (let check = 0; check < 2; check++) await Promise.all([page.waitForResponse('**/now'), wake(page)]);
  await late.continue();
  await page.locator('[data-key^=who-]:not([aria-busy])[aria-pressed=true]', { hasText: 'Bo' }).waitFor();
  assert.equal(await forOrganisers.count(), 0);
});

test('a private link adds a device once, until that is signed out; forty tables don’t push a circle out', async () => {
  const circle = await makeCircle(pegs, ['Ann']);
  const link = pegs.server.url + (await circle.privateLink('Ann'));
  const page = await pegs.newPage();
  await page.goto(link);
  await press(page, 'Front page');
  await type(page, 'Table code or link', `Here it is: ${link}`);
  await press(page, 'Join');
  await showsCircle(page);
  assert.equal(page.url(), `${pegs.server.url}/c/${circle.code}`);
  const { devices } = await circle.as('Ann');
  assert.equal(devices.length, 2);

  await page.evaluate(async () => {
    const { saveSeat, syncSeats } = await import(new URL('net/seats.js', document.querySelector('[type=module]').src));
    for (let i = 0; i < 45; i++) saveSeat({ code: `TABLE${i}`, token: `token${i}`, name: 'Ann' });
    await syncSeats();
    localStorage.clear();
  });
  await page.reload();
  await pressInMore(page, 'Your name and devices');
  await page.locator('li', { hasText: 'this one' }).getByRole('button').click();
  await press(page, 'Sign out');
  await sees(page, 'Ann is no longer signed in on this device.');
  assert.equal((await circle.as('Ann')).devices.length, 1);
});

test('an organiser types the tally, sets the night, merges, removes, deletes and undoes; a member leaves', async () => {
  const circle = await makeCircle(pegs, ['Ann', 'Bo', 'Bob', 'Cy']);
  const ann = await circle.open('Ann', { screen: 'phone', timezoneId: 'America/Chicago' });
  await setTextScale(ann, 2);
  await press(ann, 'Add the paper tally', 'Type it in', 'Add a name');
  const fill = async (row, cells) => {
    const fields = ann.getByRole('group', { name: `Row ${row}:` });
    for (const [label, text] of Object.entries(cells)) await fields.getByLabel(label).fill(text);
  };
  await fill(2, { Games: '10', Wins: '4' });
  await fill(3, { Games: '1,200', Wins: 'lots' });
  await fill(5, { Name: 'Nan "Ace", Sr', Games: '7', Wins: '7' });
  await assertReadable(ann, 'typing the tally');
  await press(ann, 'Check it');
  await sees(ann, 'Row 3: “lots” is not clearly a whole number.');
  await press(ann, 'Go back');
  await fill(3, { Wins: '6' });
  await press(ann, 'Check it', 'Keep this tally');
  await showsStandings(ann, { Ann: [0, 0], Bo: [4, 10], Bob: [6, 1200], Cy: [0, 0], 'Nan "Ace", Sr': [7, 7] });

  await press(ann, 'Set a date');
  const today = new Date();
  const year = today.getFullYear() + Number(today > new Date(today.getFullYear(), 6, 1));
  await ann.getByLabel('Day').fill(`${year + 10}-07-04`);
  await press(ann, 'Save');
  await sees(ann, `That is in the year ${year + 10}.`);
  await ann.getByLabel('Day').fill(`${year}-07-04`);
  await ann.getByLabel('Time', { exact: true }).fill('19:30');
  await assertReadable(ann, 'the next game night');
  await press(ann, 'Save');
  // A date that is months away is questioned.
  const isFar = ann.getByText('Is the year right?');
  await isFar.or(ann.getByText(/July 4 at 7:30.PM/)).waitFor();
  if (await isFar.count()) await press(ann, 'Save');
  await sees(ann, /July 4 at 7:30.PM/);
  const cy = await circle.open('Cy', { locale: 'en-GB', timezoneId: 'Asia/Baku' });
  await sees(cy, /5 July at 0?4:30/);
  const calendar = await fetch(await cy.getByRole('link', { name: 'Add to calendar' }).evaluate(({ href }) => href));
  assert.match(await calendar.text(), new RegExp(`DTSTART:${year}0705T003000Z`));

  await pressInMore(cy, 'Your name and devices', 'Claim a line of the paper tally', /^Nan/);
  await press(cy, 'Claim a line of the paper tally');
  await showsStandings(cy, { Ann: [0, 0], Bo: [4, 10], Bob: [6, 1200], Cy: [7, 7] });
  await press(cy, 'Leave and erase my name', 'Leave and erase my name');
  await named(cy, /^Play with friends/).waitFor();

  await pressInMore(ann, 'Members', /^Bob /);
  await assertReadable(ann, 'a member');
  await press(ann, 'Merge two names', /^Bo /, 'Merge two names');
  await named(ann, /^Bo Member · Won 10 of 1210/)
    .first()
    .waitFor();
  await press(ann, /^Bo /, 'Remove from the circle', 'Remove from the circle');
  await sees(ann.getByRole('dialog').last(), 'Erase the name');
  await press(ann, 'Close', 'Close', 'Rename, close or delete', /^Nobody new/);
  await ann.locator('[data-key=closed-true][aria-pressed=true]').waitFor();
  const door = await callApi(pegs, `circles/${circle.code}/door`);
  assert.deepEqual([door.closed, door.members.map(({ name }) => name)], [true, ['Ann']]);

  await press(ann, 'Delete the circle', 'Delete for everyone');
  await sees(ann, 'Deleted. You can still bring it back.');
  await cy.goto(`${pegs.server.url}/c/${circle.code}`);
  await sees(cy, 'There is no circle at this address.');
  // The cookie alone is enough to find the offer again.
  await ann.evaluate(() => localStorage.clear());
  await ann.reload();
  await press(ann, /^Sundays Deleted/);
  await sees(ann, 'Ann deleted this circle on');
  await press(ann, 'Bring it back');

  await pressInMore(ann, 'Recent changes');
  const change = (text) => ann.getByRole('listitem').filter({ hasText: text });
  await sees(change('Ann deleted the circle.'), 'Undone by Ann');
  await sees(ann, 'Ann merged Bob into Bo.');
  await setTextScale(ann, 2);
  await assertReadable(ann, 'recent changes');
  await named(change('Cy left the circle and erased their name.'), 'Undo').click();
  await press(ann, 'Yes, undo it');
  await sees(change('Cy left the circle and erased their name.'), 'Undone by Ann');
  // Cy's device kept its token, so one undo is all that it takes.
  await cy.reload();
  await named(cy, /as Cy$/).waitFor();
});
