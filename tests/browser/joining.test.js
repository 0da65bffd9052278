import assert from 'node:assert/strict';
import { test } from 'node:test';
import { keyboard, mouse, sees, showsGame, showsLobby, touch } from './support/hands.js';
import { setUp } from './support/index.js';
import { gameOfTwo } from './support/tables.js';

const pegs = setUp();

const yourSeat = (page) => page.locator('.roster-seat.yours b').textContent();

for (const { how, pageOptions, press, type } of [touch, keyboard]) {
  test(`the link shows who is there, and a name and one press take a seat, by ${how}`, async () => {
    const ann = await pegs.createTable();
    const page = await pegs.visit(`/t/${ann.code.toLowerCase()}`, pageOptions);
    await sees(page.locator('[data-key=who]'), 'Ann');
    await type(page, 'Your name', 'Bo');
    await press(page, 'Take a seat');
    await sees(page, 'Ann will start the game.');
    await ann.until(({ table }) => table.seats[1]?.name === 'Bo' && table.seats[1].connected);
  });

  test(`a newcomer gets a bot’s seat with the host’s consent, by ${how}`, async () => {
    const { ann, code } = await gameOfTwo(pegs);
    const [host, page] = [await pegs.open(ann, pageOptions), await pegs.visit(`/t/${code}`, pageOptions)];
    await type(page, 'Your name', 'Cy');
    await press(page, 'Ask for a seat');
    await sees(page, 'The host has been asked.');
    assert.equal(await page.locator('.hand-card').count(), 0);
    await sees(host, 'Cy asks to take the seat of');
    await press(host, 'Let them in');
    await page.locator('.hand-card').first().waitFor();
    await ann.until(({ table }) => table.seats[2].name === 'Cy' && table.seats[2].kind === 'human');
  });
}

test('a newcomer whom the host declines is told so, and may watch', async () => {
  const { ann, code } = await gameOfTwo(pegs);
  const [host, page] = [await pegs.open(ann), await pegs.visit(`/t/${code}`)];
  await mouse.type(page, 'Your name', 'Cy');
  await mouse.press(page, 'Ask for this seat: Bo');
  await mouse.press(host, 'No');
  await sees(page, 'The host did not give you that seat.');
  await mouse.press(page, 'Just watch');
  await showsGame(page);
  await host.getByRole('img', { name: '1 watching' }).waitFor();
});

test('a second person at the same browser takes another seat, and each tab keeps its own', async () => {
  const ann = await pegs.createTable();
  const first = await pegs.open(ann);
  const second = await first.context().newPage();
  await second.goto(`${first.url()}?join`);
  await mouse.type(second, 'Your name', 'Ann');
  await mouse.press(second, 'Sit here: Seat 3', 'I am someone else');
  await showsLobby(second);
  await Promise.all([first.reload(), second.reload()]);
  const { seats } = (await ann.until(({ table }) => table.seats[2])).table;
  for (const [page, seat] of [
    [first, 0],
    [second, 2],
  ]) {
    const yours = page.locator(`.roster-seat.yours[data-seat="${seat}"]`);
    assert.match(await yours.innerText(), new RegExp(`Ann.*${seats[seat].colour}`, 'is'));
  }

  const third = await first.context().newPage();
  await third.goto(first.url());
  await sees(third, 'Continue as Ann');
  assert.equal(await third.getByText('Continue as Ann').count(), 2);
});

test('a closed tab finds its seat again from the plain link', async () => {
  const ann = await pegs.createTable();
  const page = await pegs.open(await pegs.join(ann.code, 'Bo'));
  const again = await page.context().newPage();
  await page.close();
  await again.goto(`${pegs.server.url}/t/${ann.code}`);
  assert.equal(await yourSeat(again), 'Bo');
});

test('a seat outlasts a reload even where storage is forbidden', async () => {
  const { code } = await pegs.createTable();
  const page = await pegs.newPage({ newcomer: true });
  await page.addInitScript(() =>
    Object.defineProperty(window, 'localStorage', {
      get() {
        throw new DOMException('denied', 'SecurityError');
      },
    }),
  );
  await page.goto(`${pegs.server.url}/t/${code}`);
  await mouse.type(page, 'Your name', 'Bo');
  await mouse.press(page, 'Take a seat');
  await showsLobby(page);
  await page.reload();
  assert.equal(await yourSeat(page), 'Bo');
});

test('a private link opens the seat on another device, and its token leaves the address bar', async () => {
  const { ann } = await gameOfTwo(pegs);
  const page = await pegs.open(ann, touch.pageOptions);
  await touch.press(page, 'Menu', 'Move to another device');
  await page.getByRole('img', { name: /QR code/ }).waitFor();
  const other = await pegs.newPage();
  await other.goto(await page.getByRole('textbox', { name: 'Link' }).inputValue());
  await showsGame(other);
  assert.equal(other.url(), `${pegs.server.url}/t/${ann.code}`);
  const hand = await other.locator('.hand-card').evaluateAll((cards) => cards.map((card) => card.dataset.card));
  assert.deepEqual(hand.sort(), ann.view.you.hand.toSorted());
});

test('a reissued link takes over from the old one, and the table is told', async () => {
  const { ann, bo } = await gameOfTwo(pegs);
  const [host, old] = [await pegs.open(ann), await pegs.open(bo)];
  const watcher = await pegs.open({ code: ann.code });
  const told = sees(watcher, 'The host made a new link for Bo.');
  await keyboard.press(host, 'Menu', 'Players', 'Change: Bo', 'New link for this seat', 'Make a new link');
  await Promise.all([told, sees(old, 'That seat is no longer yours here')]);
  await old.goto(await host.getByRole('textbox', { name: 'Link' }).inputValue());
  await old.locator('.hand-card').first().waitFor();
});

test('a bot takes over from a player who leaves a game, and their browser forgets the seat', async () => {
  const { ann, bo } = await gameOfTwo(pegs);
  const page = await pegs.open(bo);
  await mouse.press(page, 'Menu', 'Leave the table', 'Cancel', 'Menu', 'Leave the table', 'Leave the table');
  await sees(page, 'Play with friends');
  await ann.until(({ table }) => table.seats[1].kind === 'bot');
  assert.equal(await page.evaluate(() => localStorage.getItem('pegs.v1.seats')), '[]');
});

test('a link to no table says so, and leads to the front page', async () => {
  for (const path of ['/t/K7QM3XA7', '/t/K7QM3XA7?watch', '/t/K7QM3XA7#token=abc']) {
    const page = await pegs.visit(path);
    await sees(page, 'There is no table with that code.');
    await mouse.press(page, 'Front page');
    await sees(page, 'Play with friends');
  }
});
