import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertReadable, makeCircle, pressInMore, showsStandings, ticketOf, wake } from './support/circles.js';
import { mouse, named, sees, topmost, touch } from './support/hands.js';
import { setUp, SHORT_GAME } from './support/index.js';

const pegs = setUp();

const WITH_DEVICES = ['Ann', 'Bo', 'Cy', 'Di', 'Flo', 'Gus', 'Hal', 'Ida', 'Jo', 'Kim', 'Lou', 'Max'];
/** The others play over the API, unless PEGS_WHOLE_CLUB gives everyone a page. Max is late. */
const WITH_PAGES = process.env.PEGS_WHOLE_CLUB ? WITH_DEVICES : ['Ann', 'Max'];

const shot = (page, name) =>
  process.env.SCREENSHOTS && page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png`, fullPage: true });

test('fourteen members play three rounds with a wooden table and a restart, and every count agrees', async () => {
  const { code, members, as, act, open } = await makeCircle(pegs, WITH_DEVICES, 'Tuesday club');
  await act('Ann', { type: 'configure', rules: SHORT_GAME });
  const pages = {};
  for (const name of WITH_PAGES) pages[name] = await open(name, touch.pageOptions);
  const { Ann: ann } = pages;
  await pressInMore(ann, 'Seasons and ladder', 'Start a season');
  await touch.type(ann, 'The season’s name', 'Winter');
  await touch.press(ann, 'Start a season', 'Show a rating for each member', 'Close');
  await pressInMore(ann, 'Hold a club night');
  await shot(ann, 'new-night');
  await touch.press(ann, 'Open the club night', 'Check people in or out');
  for (const name of ['Doris', 'Ed']) {
    await touch.press(ann, 'Add someone without a device');
    await touch.type(ann, 'Name', name);
    await touch.press(ann, 'Save');
    await topmost(ann).getByRole('button', { name, pressed: true }).waitFor();
  }
  await shot(ann, 'check-in');
  await touch.press(ann, 'Done');
  const checkIn = (name) =>
    pages[name]
      ? wake(pages[name]).then(() => touch.press(pages[name], /^Check in for/))
      : as(name, '/night/check-in', {});
  for (const name of WITH_DEVICES.slice(0, -1)) await checkIn(name);
  const wall = await open('Bo', { screen: 'television' });
  await wall.goto(`${pegs.server.url}/c/${code}?wall`);
  await sees(wall, '13 people have checked in');

  const names = Object.fromEntries((await as('Ann')).members.map(({ id, name }) => [id, name]));
  const counts = Object.fromEntries(Object.values(names).map((name) => [name, [0, 0]]));
  const partnerships = [];
  function count(teams, winner) {
    partnerships.push(...teams.map((team) => [...team].sort().join()));
    teams.forEach((team, i) =>
      team.forEach((name) => (counts[name] = [counts[name][0] + Number(i === winner), counts[name][1] + 1])),
    );
  }

  /** A page must have said where its reader sits, and gone there. */
  async function seatOf(name, { number, code }, teams) {
    if (!pages[name]) return as(name, '/sit', {});
    const partner = teams.find((team) => team.includes(name)).find((other) => other !== name);
    await wake(pages[name]);
    await pages[name].waitForURL(`**/t/${code}`);
    await sees(pages[name].locator('.room[data-screen] .banners'), `Table ${number}, with ${partner}`);
    return ticketOf(pages[name]);
  }

  for (const round of [1, 2, 3]) {
    // By lot, both who have no device may be about to sit out.
    const isWooden = (await as('Ann', '/night/next')).tables[0].wooden;
    await wake(ann);
    await shot(ann, `before-round-${round}`);
    await touch.press(ann, `Start round ${round}`);
    await wall.getByRole('heading', { name: `Round ${round}`, exact: true }).waitFor();
    if (!isWooden) await as('Ann', '/night/actions', { type: 'wooden', round, table: 1, on: true });
    const { tables, byes } = (await as('Ann', '/night')).rounds[round - 1];
    const teamsAt = (table) => table.teams.map((team) => team.map((id) => names[id]));
    assert.deepEqual([tables.map(({ wooden }) => wooden), byes.length], [[true, false, false], round === 1 ? 1 : 2]);
    assert.equal(
      tables.some(({ seats }) => seats.includes(members.Max.member)),
      round > 1,
    );
    if (round === 1) await checkIn('Max');

    const seating = tables.slice(1).map((table) =>
      Promise.all(
        teamsAt(table)
          .flat()
          .map((name) => seatOf(name, table, teamsAt(table))),
      ),
    );
    const tickets = await Promise.all(seating);
    const connect = () => Promise.all(tickets.map((table) => Promise.all(table.map((ticket) => pegs.connect(ticket)))));
    let seats = await connect();
    await Promise.all(seats.flat().map((seat) => seat.until(({ table }) => table.status === 'playing')));
    if (round === 2) {
      await Promise.all(seats.flat().map((seat) => seat.playUntil(({ game }) => game.turn_id > 20)));
      await pegs.server.kill();
      await pegs.server.start();
      seats = await connect();
      await wake(wall);
      await wall.locator('progress[value]:not([value="0"])').first().waitFor();
      await sees(wall, 'Next: round 3');
      await Promise.all([shot(wall, 'wall'), ...WITH_PAGES.map((name) => shot(pages[name], `round-${name}`))]);
    }
    for (const table of seats) {
      const [view] = await Promise.all(table.map((seat) => seat.playUntil()));
      count(
        view.table.team_seats.map((team) => team.map((seat) => view.table.seats[seat].name)),
        view.game.winner,
      );
    }

    if (ann.url().includes('/t/')) await touch.press(ann, 'Back to the club night');
    const wooden = teamsAt(tables[0]);
    await touch.press(ann, 'Enter the result: Table 1', wooden[round % 2].join(' and '));
    await sees(ann, `Round ${round} is over`);
    count(wooden, round % 2);
  }
  assert.equal(new Set(partnerships).size, 18, 'nobody had a partner twice');

  await touch.press(ann, 'End the night', 'End the night');
  await wake(wall);
  const best = Object.values(counts).sort((a, b) => b[0] - a[0] || a[1] - b[1])[0];
  const winners =
    (await wall.locator('.night-winners bdi').first().waitFor(),
    await wall.locator('.night-winners bdi').allTextContents());
  assert.deepEqual(
    winners.sort(),
    Object.keys(counts)
      .filter((name) => String(counts[name]) === String(best))
      .sort(),
  );
  const rows = await wall
    .locator('.night-standings tbody tr')
    .evaluateAll((all) => all.map(({ cells }) => [...cells].map((cell) => cell.textContent)));
  assert.deepEqual(
    Object.fromEntries(rows.map(([, name, won, played]) => [name, [Number(won), Number(played)]])),
    counts,
  );
  assert.ok(
    await wall.locator('.wall').evaluate((it) => it.getBoundingClientRect().bottom <= innerHeight),
    'the wall needs no scrolling',
  );
  await shot(wall, 'wall-end');
  await assertReadable(wall, 'the wall');

  await touch.press(ann, 'Seasons');
  await sees(ann.locator('.season'), 'Winter');
  await showsStandings(ann, counts);
  await assertReadable(ann, 'the night on a phone');
  await shot(ann, 'end');
  await ann.evaluate(() => (window.print = () => {}));
  await touch.press(ann, 'Print');
  await ann.emulateMedia({ media: 'print' });
  assert.deepEqual(
    [
      await ann.locator('.printed .round-tables > li:visible').count(),
      await ann.locator('.printed tbody tr:visible').count(),
    ],
    [3, 14],
  );
  assert.equal(await named(ann, 'Print').count(), 0);
  if (process.env.SCREENSHOTS) await ann.pdf({ path: `${process.env.SCREENSHOTS}/night.pdf` });
});

test('a wooden game is recorded by tapping, and pasted cells are read by the columns that are chosen', async () => {
  const { as, open } = await makeCircle(pegs, ['Ann', 'Bo', 'Rəşad']);
  const page = await open('Ann');
  assert.equal(await named(page, 'History').count(), 0, 'a new circle has no empty tabs');
  await pressInMore(page, 'Record a game on a wooden board', 'Ann', 'Bo', 'Rəşad');
  await named(page.getByRole('group', { name: 'Who won?' }), 'Bo').click();
  await named(page.getByRole('group', { name: /more than one team/ }), 'Ann').click();
  await shot(page, 'record');
  await mouse.press(page, 'Record this game', 'History');
  await sees(page, 'Entered by hand by Ann.');
  assert.equal((await as('Ann', '/games')).games[0].teams.length, 3);
  assert.equal(await named(page, 'Ladder').count(), 0);

  await pressInMore(page, 'Add the paper tally', 'Paste from a spreadsheet');
  await mouse.type(page, 'Paste from a spreadsheet', 'Us\tUp\tDown\nRəşad\t4\t6\nAverage\t4\t6');
  await mouse.press(page, 'Check it');
  for (const [label, index] of Object.entries({ Name: 1, Wins: 2, Losses: 3 }))
    await topmost(page)
      .getByRole('combobox', { name: new RegExp(`^${label}`) })
      .selectOption({ index });
  await shot(page, 'columns');
  await mouse.press(page, 'Read it this way');
  await sees(page, '3 (Average)');
  await mouse.press(page, 'Keep this tally', 'Standings');
  await showsStandings(page, { Ann: [0, 1], Bo: [1, 1], Rəşad: [4, 11] });
});

test('a page at a table hears of the night, of a swap out and back, of a move to wood and of the time limit', async () => {
  const { code, members, as, act, open } = await makeCircle(pegs, ['Ann', 'Bo', 'Cy', 'Di', 'Ed']);
  await act('Ann', { type: 'configure', rules: SHORT_GAME });
  const bo = await open('Bo', touch.pageOptions);
  const after = (request) => request.then(() => wake(bo));
  const atTable = (action) => after(as('Ann', '/night/actions', { round: 1, table: 1, ...action }));
  await touch.press(bo, /^Open tonight’s table/);
  await bo.locator('.room[data-screen]').waitFor();
  await after(as('Ann', '/night', { minutes: 30 }));
  await touch.press(bo, 'Club night', /^Check in for/);
  await sees(bo, 'You are checked in');
  for (const name of ['Cy', 'Di', 'Ed']) await as(name, '/night/check-in', {});
  const { tables } = await as('Ann', '/night/rounds', {});
  await wake(bo);
  await sees(bo.locator('.banners'), /Table 1, with .*30 minutes left/);

  const seat = tables[0].seats.indexOf(members.Bo.member);
  await atTable({ type: 'swap', seat });
  await bo.waitForURL(`**/c/${code}`);
  await sees(bo, 'You sit this round out.');
  await atTable({ type: 'swap', seat, member: members.Bo.member });
  await bo.locator('.room[data-screen]').waitFor();
  await atTable({ type: 'host', command: { type: 'deal' } });
  await atTable({ type: 'wooden', on: true });
  await sees(bo.locator('.banners'), 'Wooden board.');
  await atTable({ type: 'wooden', on: false });
  await bo.locator('.room[data-screen=lobby]').waitFor();
  await atTable({ type: 'host', command: { type: 'deal' } });
  await atTable({ type: 'host', command: { type: 'call_time' } });
  await sees(bo, 'The teams were level, so nobody wins.');
});
