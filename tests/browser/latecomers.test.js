import assert from 'node:assert/strict';
import { test } from 'node:test';
import { makeCircle, wake } from './support/circles.js';
import { sees, touch } from './support/hands.js';
import { setUp } from './support/index.js';

const pegs = setUp();

const shot = (page, name) =>
  process.env.SCREENSHOTS && page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png` });
const people = ({ view }) => new Set(Object.values(view.table.seats).flatMap(({ member }) => member ?? [])).size;

test('three are offered three teams; a latecomer watches, is announced, and is in the next game', async () => {
  const { as, open } = await makeCircle(pegs, ['Ann', 'Bo', 'Cy', 'Di']);
  const ann = await open('Ann', touch.pageOptions);
  await touch.press(ann, /^Open tonight’s table/);
  await ann.waitForURL('**/t/*');
  const seats = [await pegs.connect(await as('Bo', '/sit', {})), await pegs.connect(await as('Cy', '/sit', {}))];
  await sees(ann, 'Only three?');
  await shot(ann, 'three');
  await touch.press(ann, 'Play as three teams');
  await seats[0].until(({ table }) => table.teams === 3 && Object.keys(table.seats).length === 6);
  await touch.press(ann, 'Start the game');
  await seats[0].until(({ table }) => table.status === 'playing');

  const di = await open('Di', touch.pageOptions);
  await shot(di, 'late-page');
  await touch.press(di, /^Watch, and join the next game/);
  await sees(di, 'You are in the next game.');
  await di.locator('.room[data-screen=game]').waitFor();
  await wake(ann);
  await sees(ann, 'Di has come');
  await Promise.all([shot(ann, 'announced'), shot(di, 'watching')]);
  for (const seat of [...seats, await pegs.connect(await as('Ann', '/sit', {}))])
    await seat.send({ type: 'vote_end', agree: true });
  await sees(ann, 'Next game, with Di');
  await sees(ann, 'Again, as we are');
  await shot(ann, 'next-game');
  await touch.press(ann, 'Next game, with Di');
  const { table } = await seats[0].until(({ table }) => table.status === 'lobby');
  assert.deepEqual([people(seats[0]), table.size, table.teams], [4, 4, 2]);
  await seats[0].until(({ table }) =>
    Object.values(table.seats).some(({ name, connected }) => name === 'Di' && connected),
  );
});

test('the ninth is offered a split, and those who move follow by themselves', async () => {
  const names = ['Ann', 'Bo', 'Cy', 'Di', 'Ed', 'Flo', 'Gus', 'Hal', 'Ida'];
  const { as, open } = await makeCircle(pegs, names);
  const first = await pegs.connect(await as('Ann', '/sit', {}));
  for (const name of names.slice(1, 7)) await as(name, '/sit', {});
  const pages = [];
  for (const [name, label] of [
    ['Hal', /^Sit down at the table/],
    ['Ida', /^Open a new table/],
  ]) {
    pages.push(await open(name, touch.pageOptions));
    await touch.press(pages.at(-1), label);
    await pages.at(-1).waitForURL('**/t/*');
  }
  const [hal, ida] = pages;
  await sees(ida, '9 people could play at tables of 5 and 4.');
  await shot(ida, 'split');
  await touch.press(ida, 'Share out the tables', 'Move to these tables');
  await hal.waitForURL(ida.url());
  await hal.locator('.room[data-screen=lobby]').waitFor();
  await first.until(({ table }) => table.size === 6);
  assert.equal(people(first), 5);
});

test('the main button promises the next game only to someone who will fit in it', async () => {
  const { as, act } = await makeCircle(pegs, ['Ann', 'Bo', 'Cy', 'Di', 'Ed']);
  await act('Ann', { type: 'configure', seats: 4, largest_table: 4 });
  const ann = await pegs.connect(await as('Ann', '/sit', {}));
  await pegs.connect(await as('Bo', '/sit', {}));
  await ann.start();
  for (const name of ['Cy', 'Di', 'Ed']) {
    const { is_late: promised = false } = await as(name, '/now');
    await as(name, '/sit', {});
    const { latecomers = [] } = await as(name, '/now');
    assert.deepEqual([promised, latecomers.length > 0], [name !== 'Ed', name !== 'Ed'], name);
  }
});
