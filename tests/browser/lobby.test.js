import assert from 'node:assert/strict';
import { test } from 'node:test';
import { codeOf, keyboard, mouse, named, sees, showsGame, showsLobby, touch } from './support/hands.js';
import { INSECURE_HOST, setUp } from './support/index.js';
import { boxesOf } from './support/steady.js';
import { endByAgreement } from './support/tables.js';

const pegs = setUp();

for (const { how, pageOptions, press, type } of [touch, keyboard]) {
  test(`a player changes seat, colour and name, and leaves, by ${how}`, async () => {
    const ann = await pegs.createTable();
    const page = await pegs.open(await pegs.join(ann.code, 'Bo'), pageOptions);
    await press(page, 'Sit here: Seat 3');
    await ann.until(({ table }) => table.seats[2]?.name === 'Bo');
    await page.locator('.yours[data-seat="2"]').waitFor();
    await press(page, 'Change: Bo', 'Black', 'Change name');
    await type(page, 'Your name', 'Bob');
    await press(page, 'Save');
    await ann.until(({ table }) => table.seats[2].name === 'Bob' && table.seats[2].colour === 'black');
    await press(page, 'Leave the table', 'Leave the table');
    await sees(page, 'Play with friends');
    await ann.until(({ table }) => !table.seats[2]);
  });

  test(`the host arranges people and bots, and starts, by ${how}`, async () => {
    const ann = await pegs.createTable();
    await pegs.join(ann.code, 'Bo');
    const page = await pegs.open(ann, pageOptions);
    await press(page, 'Change: Bo', 'Seat 3 · with Ann');
    await press(page, 'Strong', 'Add bot: Seat 2');
    await ann.until(({ table }) => table.seats[1]?.level === 'strong');
    await press(page, 'Easy', 'Fill with bots', 'Start the game');
    await showsGame(page);
    const { table } = await ann.until(({ game }) => game);
    assert.deepEqual(
      Object.values(table.seats).map(({ name, level }) => level ?? name),
      ['Ann', 'strong', 'Bo', 'easy'],
    );
  });

  test(`house rules are chosen, shown to all and remembered for the next table, by ${how}`, async () => {
    const ann = await pegs.createTable({ seats: 6 });
    const [page, guest] = [await pegs.open(ann, pageOptions), await pegs.open(await pegs.join(ann.code, 'Bo'))];
    await sees(guest, 'This table plays the standard game.');
    await press(
      page,
      'Faces move 11, 12, 13',
      'Make your own rule sheet',
      'You play in pairs, sitting opposite.',
      /^After 3 discards/,
      'Done',
    );
    await sees(guest, 'And 3 more rules differ.');
    await guest.getByText('Rules and settings').click();
    await sees(guest, 'A jack moves 11');
    await sees(guest, 'After 3 discards in a row');
    await sees(page, 'After 3 discards in a row');

    await press(page, 'Home', /^Play with friends/);
    await type(page, 'Your name', 'Ann');
    await press(page, '8', 'Make a table');
    await showsLobby(page);
    assert.deepEqual((await pegs.connect({ code: codeOf(page) })).view.table.rules, {
      ...ann.view.table.rules,
      teams: 4,
    });
  });
}

test('the host sets the size, hints, timer and listing, and a guest sees them but has no host’s tools', async () => {
  const ann = await pegs.createTable({ rules: { teams: 4 } });
  const [page, guest] = [await pegs.open(ann), await pegs.open(await pegs.join(ann.code, 'Bo'))];
  await mouse.press(page, 'Table settings', '8', '1 minute', 'Anyone can find it on the front page.');
  await sees(guest, 'A turn may take 1 minute.');
  await guest.getByText('Rules and settings').click();
  await named(page.getByRole('group', { name: 'Hint button' }), 'Off').click();
  await sees(guest, 'Hints are off. Anyone can find it on the front page.');
  await ann.until(({ table }) => table.size === 8 && table.teams === 8);
  const name = /Start|Add bot|Shuffle|Table settings|Change: Ann/;
  assert.equal(await guest.getByRole('button', { name, includeHidden: true }).count(), 0);
});

test('the host shuffles the seats, changes a bot, removes a player and hands the table over', async () => {
  const ann = await pegs.createTable({ seats: 8 });
  const removed = await pegs.open(await pegs.join(ann.code, 'Bo'));
  await pegs.join(ann.code, 'Cy');
  await ann.fillWithBots();
  const page = await pegs.open(ann);
  const order = ({ table }) => String(Object.values(table.seats).map(({ name }) => name));
  const [before, bot] = [order(ann.view), ann.view.table.seats[7].name];
  await mouse.press(page, `Change: ${bot}`, 'Strong', 'Green', 'Close');
  await ann.until(({ table }) => table.seats[7].level === 'strong' && table.seats[7].colour === 'green');
  await mouse.press(page, 'Change: Bo', 'Remove', 'Remove', 'Close the table');
  await ann.until((view) => view.table.closed);
  await sees(removed, 'That seat is no longer yours here');
  const { table } = await ann.until((view) => order(view) !== before);
  await mouse.press(page, 'Shuffle seats');
  const shuffled = await ann.until((view) => JSON.stringify(view.table.seats) !== JSON.stringify(table.seats));
  const cy = Object.keys(shuffled.table.seats).find((seat) => shuffled.table.seats[seat].name === 'Cy');
  await sees(page.locator(`.roster-seat[data-seat="${cy}"]`), 'Cy');
  await mouse.press(page, 'Change: Cy', 'Make host');
  await sees(page, 'Cy will be the host from now on.');
  await mouse.press(page, 'Make host');
  await sees(page, 'Cy will start the game.');
});

test('a player takes a second colour of their team, and gives one up', async () => {
  const ann = await pegs.createTable();
  const page = await pegs.open(await pegs.join(ann.code, 'Bo'));
  await mouse.press(page, 'Play another colour too');
  await ann.until(({ table }) => table.seats[3]?.member === table.seats[1].member);
  await page.locator('.yours [data-key=change-1]').click();
  await mouse.press(page, 'Give up this colour');
  await ann.until(({ table }) => !table.seats[1] && table.seats[3].name === 'Bo');
});

test('a preset keeps the teams, and starting with bots in free seats asks first', async () => {
  const ann = await pegs.createTable({ seats: 6, rules: { teams: 3 } });
  const page = await pegs.open(ann);
  await mouse.press(page, 'Quick game');
  await ann.until(({ table }) => table.rules.pegs_home > 0 && table.teams === 3);
  await page.getByRole('button', { name: 'Quick game', pressed: true }).waitFor();
  await mouse.press(page, 'Start with bots');
  await sees(page, '5 seats are still free.');
  await mouse.press(page, 'Keep waiting', 'Standard');
  const { table } = await ann.until((view) => !view.table.rules.pegs_home);
  assert.deepEqual([table.teams, Object.keys(table.seats)], [3, ['0']]);
});

test('becoming host of another’s table leaves the remembered rules alone', async () => {
  const ann = await pegs.createTable({ seats: 6, rules: { faces: 'ranked' } });
  const page = await pegs.open(await pegs.join(ann.code, 'Bo'));
  const remembered = JSON.stringify({ rules: { mercy: 3 }, size: 4 });
  await page.evaluate((house) => localStorage.setItem('pegs.v1.house', house), remembered);
  await ann.send({ type: 'make_host', seat: 1 });
  await mouse.press(page, 'Fill with bots', 'Start the game');
  await showsGame(page);
  assert.equal(await page.evaluate(() => localStorage.getItem('pegs.v1.house')), remembered);
});

test('on plain http the link is copied, mailed and drawn as a QR code, and a deal is checked', async () => {
  const origin = `http://${INSECURE_HOST}:${pegs.server.port}`;
  const ann = await pegs.createTable();
  const page = await pegs.open(ann, { origin });
  const link = `${origin}/t/${ann.code}`;
  assert.deepEqual(await page.evaluate(() => [isSecureContext, 'clipboard' in navigator]), [false, false]);
  await sees(page, `${ann.code.slice(0, 4)} ${ann.code.slice(4)}`);
  await page.getByText('More ways to invite').click();
  await sees(page, 'anyone on the same Wi-Fi');
  await page.getByText('Friends who live elsewhere?').click();
  await sees(page.getByRole('dialog'), '--public-url');
  await mouse.press(page, 'Close');
  assert.ok((await page.getByRole('link', { name: 'E-mail' }).getAttribute('href')).endsWith(encodeURIComponent(link)));

  await mouse.press(page, 'QR code');
  const { rows } = await pegs.server.post('/api/qr', { text: link });
  const drawn = await page
    .locator('.qr path')
    .evaluate(
      (path, size) =>
        [...Array(size).keys()].map((y, _, all) =>
          all.map((x) => Number(path.isPointInFill(new DOMPoint(x + 0.5, y + 0.5)))).join(''),
        ),
      rows.length,
    );
  assert.deepEqual(drawn, rows);

  await page.getByText('More ways to invite').click();
  const bo = await pegs.join(ann.code, 'Bo');
  await mouse.press(page, 'Copy link', 'Chat');
  await page.getByRole('textbox', { name: 'Write a message' }).press('Control+V');
  await page.keyboard.press('Enter');
  await ann.until(({ chat }) => Object.values(chat).some(({ text }) => text === link));
  await page.keyboard.press('Escape');
  await page.locator('.chat').waitFor({ state: 'hidden' });

  await mouse.press(page, 'Start with bots', 'Start now');
  await showsGame(page);
  await endByAgreement([ann, bo]);
  await mouse.press(page, 'Is the deal fair?');
  await sees(page, 'The seed fits the seal that this browser saw');
});

test('a link that only this computer can open says so, and the device’s own sharing is used', async () => {
  const ann = await pegs.createTable();
  const page = await pegs.newPage({ permissions: ['clipboard-read'] });
  await page.addInitScript(() => (navigator.share = async ({ url }) => (window.shared = url)));
  await page.goto(`${pegs.server.url}/t/${ann.code}#token=${ann.token}`);
  await sees(page, 'This link works only on this computer.');
  await mouse.press(page, 'Send the link', 'Copy link');
  await sees(page, 'Copied.');
  const link = `${pegs.server.url}/t/${ann.code}`;
  assert.deepEqual(await page.evaluate(async () => [window.shared, await navigator.clipboard.readText()]), [
    link,
    link,
  ]);
});

test('a phone’s first screen shows your own seat and few controls, to the host and to the last of eight', async () => {
  const ann = await pegs.createTable({ seats: 8 });
  for (const [arrive, controls] of [
    [() => ann, 7],
    [() => pegs.join(ann.code, 'Bo', { seat: 7 }), 4],
  ]) {
    const page = await pegs.open(await arrive(), touch.pageOptions);
    const [own, footer] = await boxesOf(page.locator('.roster-seat.yours'), page.locator('.lobby-start'));
    assert.ok(own.y + own.height < footer.y);
    assert.equal(await page.locator('.room-lobby :is(button, a, input, summary):visible').count(), controls);
  }
});

test('the host’s one main action is to invite, and once everyone is here to start', async () => {
  const ann = await pegs.createTable({ people: 2 });
  const page = await pegs.open(ann);
  const main = () => page.locator('.primary').allTextContents();
  assert.deepEqual(await main(), ['Copy link']);
  await pegs.join(ann.code, 'Bo');
  await sees(page, 'Every seat is filled.');
  assert.deepEqual(await main(), ['Start the game']);
});
