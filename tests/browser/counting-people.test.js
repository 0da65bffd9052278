import assert from 'node:assert/strict';
import { test } from 'node:test';
import { people, peopleAwaited } from '../../web/ui/seated-people.js';
import { mouse, sees } from './support/hands.js';
import { setUp } from './support/index.js';
import { stageTable } from './support/staged.js';

const pegs = setUp();

const remembered = (page) => page.evaluate(() => JSON.parse(localStorage.getItem('pegs.v1.house')));

test('a table waits for as many people as it was made for', async () => {
  const wishes = [2, 3, 4, 5, 6, 7, 8].map((people) => ({ people }));
  for (const wish of [...wishes, { people: 5, spare: 'two_colours' }, { people: 7, spare: 'two_colours' }]) {
    const ann = await pegs.createTable(wish);
    for (let here = 1; here < wish.people; here++) {
      assert.equal(peopleAwaited(ann.view.table), wish.people - here, JSON.stringify(wish));
      await pegs.server.post(`/api/tables/${ann.code}/join`, { name: `Guest ${here}` });
      await ann.until(({ table }) => people(table).length > here);
    }
    assert.equal(Object.keys(ann.view.table.seats).length, ann.view.table.size);
  }
});

test('trying other teams says who loses a colour, and a table for three lends its teams to no other', async () => {
  const ann = await pegs.createTable({ people: 3 });
  const [page, bo] = [await pegs.open(ann), await pegs.open(await pegs.join(ann.code, 'Bo'))];
  await mouse.press(page, 'Make your own rule sheet', /^After 3 discards/, 'There are two teams.');
  await sees(page, 'Whoever no longer fits gives up a colour.');
  await mouse.press(page, 'Everyone plays alone.');
  for (const each of [page, bo]) await sees(each, /These teams take a colour away from (Ann and Bo|Bo and Ann)/);
  await mouse.press(page, 'You play in pairs, sitting opposite.');
  await sees(bo, /These teams give a second colour to (Ann and Bo|Bo and Ann)/);
  await sees(bo, 'Waiting for 1 more player.');
  assert.deepEqual((await remembered(page)).rules, { mercy: 3 });
});

test('giving away one of two colours is not called losing one’s seat', async () => {
  const table = await stageTable(pegs, { players: ['Ann', 'Bea', 'Ann', 'Bea'], pegs: [] });
  const [bea, host] = [await table.connect(1), await pegs.open(table.ticket(0))];
  await pegs.server.post(`/api/tables/${table.code}/requests`, { name: 'Cy', seat: 3 });
  await sees(host, 'Cy asks for one of the colours of Bea: Green.');
  await mouse.press(host, 'Let them in');
  await sees(host, 'Bea keeps a seat, and plays on.');
  await mouse.press(host, 'Let them in');
  const { you } = await bea.until((view) => view.table.seats[3].name === 'Cy');
  assert.deepEqual(you.seats, [1]);
});
