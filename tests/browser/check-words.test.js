import assert from 'node:assert/strict';
import { test } from 'node:test';
import { mouse, named, sees, showsLobby } from './support/hands.js';
import { assertAccessible, setUp } from './support/index.js';

const pegs = setUp();

const claim = async ({ code, view }) => ({
  code,
  ...(await pegs.server.post(`/api/tables/${code}/claims`, { member: view.you.member })),
});
const ask = async (code, name) => ({
  code,
  ...(await pegs.server.post(`/api/tables/${code}/requests`, { name, seat: 1 })),
});
const wordOn = (page) => page.locator('.banner .check-word bdi').textContent();
const waiting = ({ table }) => Object.keys(table.requests).map(Number);
/** The server may close the socket before it answers. */
const withdraw = async (ticket) => void (await pegs.connect(ticket)).send({ type: 'withdraw' });

test('two who say “I am Ida” are told apart by their words, and only the one refused is told so', async () => {
  const ann = await pegs.createTable();
  const ida = await pegs.join(ann.code, 'Ida');
  const host = await pegs.open(ann, { screen: 'tablet' });
  const [real, other] = [await pegs.open(await claim(ida)), await pegs.open(await claim(ida))];
  const [realWord, otherWord] = [await wordOn(real), await wordOn(other)];
  assert.notEqual(realWord, otherWord);
  await assertAccessible(real);

  await named(host.locator('.banner', { hasText: otherWord }), 'No').click();
  await sees(other, 'The host did not give you that seat.');
  await named(host.locator('.banner', { hasText: realWord }), 'Yes, that is Ida').click();
  await sees(host.locator('dialog'), realWord);
  await assertAccessible(host);
  assert.equal(await real.locator('.toast').count(), 0);
  await mouse.press(host, 'That’s their word');
  await sees(real.locator('.yours'), 'Ida');
});

test('a request that takes the place of another is not let in by one tap, and one that went is not called refused', async () => {
  const ann = await pegs.createTable();
  await ann.fillWithBots();
  const [di, eli] = [await ask(ann.code, 'Di'), await ask(ann.code, 'Eli')];
  const [host, page] = [await pegs.open(ann), await pegs.open(di)];
  await sees(host, 'Di asks');
  await withdraw(di);
  await sees(page, 'Your request is no longer waiting. You can ask again below.');
  await host.locator('.banner', { hasText: 'Di asks' }).waitFor({ state: 'detached' });
  await mouse.press(host, 'Let them in');
  await sees(host.locator('dialog'), 'Eli asks');
  assert.deepEqual(waiting(ann.view), [eli.request]);
});

test('asking again withdraws the earlier request, and a refusal that the page did not see is not reported', async () => {
  const ann = await pegs.createTable();
  await ann.fillWithBots();
  const page = await pegs.visit(`/t/${ann.code}`);
  const askAsSam = async () => {
    await mouse.type(page, 'Your name', 'Sam');
    await mouse.press(page, 'Ask for a seat');
    await showsLobby(page);
  };
  await askAsSam();
  const [first] = waiting(await ann.until((view) => waiting(view).length === 1));
  await page.goto(`${pegs.server.url}/t/${ann.code}?join`);
  await askAsSam();
  const [second] = waiting(await ann.until((view) => waiting(view).length === 1 && waiting(view)[0] !== first));

  await page.goto('about:blank');
  await ann.send({ type: 'answer_request', request: second, accept: false });
  await page.goto(`${pegs.server.url}/t/${ann.code}`);
  await sees(page, 'Your request is no longer waiting.');
});
