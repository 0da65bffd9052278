import assert from 'node:assert/strict';
import { test } from 'node:test';
import { mouse, named, sees, showsLobby } from './support/hands.js';
import { setUp } from './support/index.js';
import { stageTable } from './support/staged.js';

const pegs = setUp();

const ask = async (code, name, seat) => ({
  code,
  ...(await pegs.server.post(`/api/tables/${code}/requests`, { name, seat })),
});

test('the host lets latecomers into bots’ seats while there are any, and is asked by name about a person’s', async () => {
  const table = await stageTable(pegs, { players: ['Ann', 'Bo', 'Cy', { bot: 'easy' }], pegs: [] });
  const [ann, host] = [await table.connect(0), await pegs.open(table.ticket(0))];
  const names = ({ table: { seats } }) => String(Object.values(seats).map(({ name }) => name));
  await ask(table.code, 'Di', 3);
  await ask(table.code, 'Eli', 3);
  await named(host.locator('.banner', { hasText: 'Di asks' }), 'Let them in').click();
  await sees(host, 'Eli is waiting for a seat, but none is left.');

  await ask(table.code, 'Gus', 1);
  await sees(host, 'Gus asks to take the seat of Bo.');
  await mouse.press(host, 'Let them in');
  await sees(host, 'Bo will lose their seat and cards to Gus');
  await mouse.press(host, 'Cancel');
  assert.equal(names(ann.view), 'Ann,Bo,Cy,Di');
  await mouse.press(host, 'Let them in', 'Replace Bo');
  await ann.until((view) => names(view) === 'Ann,Gus,Cy,Di');
});

test('a newcomer withdraws, and where nobody can answer is told so and offered a new game', async () => {
  const ann = await pegs.createTable();
  await ann.fillWithBots();
  const witness = await pegs.connect({ code: ann.code });
  const [bo, cy] = [await pegs.open(await ask(ann.code, 'Bo', 1)), await pegs.open(await ask(ann.code, 'Cy', 1))];
  await mouse.press(bo, 'Never mind');
  await bo.locator('.landing').waitFor();
  ann.close();
  await sees(cy, 'Nobody is here to let you in.');
  await mouse.press(cy, 'Start a new game');
  await sees(cy, 'Play with friends');
  await witness.until(({ table }) => Object.keys(table.requests).length === 0);
});

test('a seat that becomes free is offered to whoever waits', async () => {
  const ann = await pegs.createTable();
  await ann.fillWithBots();
  const page = await pegs.open(await ask(ann.code, 'Bo', 1));
  await ann.send({ type: 'remove', seat: 2 });
  await mouse.press(page, 'Take a seat');
  await ann.until(({ table }) => table.seats[2]?.name === 'Bo' && Object.keys(table.requests).length === 0);
  await page.locator('.banner').first().waitFor({ state: 'detached' });
  await page.reload();
  await showsLobby(page);
  assert.equal(await page.locator('.yours b').textContent(), 'Bo');
});
