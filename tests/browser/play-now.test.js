import assert from 'node:assert/strict';
import { test } from 'node:test';
import { codeOf, keyboard, mouse, named, sees, showsGame, showsLobby, touch } from './support/hands.js';
import { assertAccessible, setUp } from './support/index.js';
import { layoutFaults } from './support/layout.js';
import { Server } from './support/server.js';

const pegs = setUp();

const PLAY_NOW = [/^Play alone/, /^Play now/];

const stranger = async (name, quick) => pegs.connect(await pegs.server.post('/api/play', { name, quick }));

const tableOf = async (page) => (await pegs.connect({ code: codeOf(page) })).view.table;

test('Play now asks a newcomer for a name and the game, and remembers both', async () => {
  const page = await pegs.visit('/', touch.pageOptions);
  await touch.press(page, ...PLAY_NOW, 'Quick game', 'Play now');
  const dialog = page.getByRole('dialog').last();
  await sees(dialog.getByRole('alert'), 'Please type your name first.');
  await assertAccessible(page);
  assert.deepEqual(await layoutFaults(page), []);
  await dialog.getByRole('textbox').fill('Ann');
  await touch.press(page, 'Play now');
  await showsLobby(page);
  const first = await tableOf(page);
  const { presets } = await (await fetch(`${pegs.server.url}/api/config`)).json();
  assert.deepEqual([first.among_strangers, first.rules, first.seats[0].name], [true, presets.quick, 'Ann']);

  await touch.press(page, 'Home', ...PLAY_NOW);
  await sees(dialog.locator('[aria-pressed=true]'), 'Quick game');
  await touch.press(page, 'Standard', 'Play now');
  await showsLobby(page);
  const second = await tableOf(page);
  assert.deepEqual([second.rules, Object.values(second.seats).map(({ name }) => name)], [{}, ['Ann']]);
});

test('Play now gives one seat though its answer is lost, and later leads back to the unfinished game', async () => {
  const ann = await stranger('Ann');
  const page = await pegs.visit('/');
  await keyboard.press(page, ...PLAY_NOW);
  await keyboard.type(page, 'Your name', 'Bo');
  await page.route('**/api/play', (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await keyboard.press(page, 'Play now');
  await sees(page.getByRole('alert'), /./);
  await keyboard.press(page, 'Play now');
  await showsLobby(page);
  await ann.send({ type: 'start' });
  await showsGame(page);

  await mouse.press(page, 'Home', ...PLAY_NOW, 'Play now');
  await page.locator('.room[data-screen=game]').waitFor();
  assert.equal(codeOf(page), ann.code);
  const people = Object.values((await tableOf(page)).seats).filter(({ kind }) => kind === 'human');
  assert.deepEqual(people.map(({ name }) => name).sort(), ['Ann', 'Bo']);
});

test('a link to a table among strangers offers a free seat, or else to watch or play now, and nothing that needs a host', async () => {
  // Quick, so that she isn't given a bot's seat in the game that the test above has only just left.
  const ann = await stranger('Ann', true);
  const offers = (page) => page.locator('main button:visible').allInnerTexts();
  const late = await pegs.visit(`/t/${ann.code}`);
  const namesake = await pegs.visit(`/t/${ann.code}`);
  await mouse.type(namesake, 'Your name', 'Ann');
  await namesake.locator('[data-key=who]').click();
  assert.deepEqual([...new Set(await offers(namesake))], ['Take a seat', 'Just watch', 'Sit here']);
  await mouse.press(namesake, 'Take a seat');
  await showsLobby(namesake);

  await ann.send({ type: 'start' });
  await sees(late, 'This table has no free seat.');
  assert.equal(await late.locator('h1:visible').innerText(), 'Open to anyone');
  assert.deepEqual(await offers(late), ['Play now', 'Just watch']);
  await mouse.press(late, 'Play now', 'Quick game');
  await late.getByRole('dialog').getByRole('textbox').fill('Cy');
  await late.keyboard.press('Enter');
  await ann.until(({ table }) => Object.values(table.seats).some(({ name, connected }) => name === 'Cy' && connected));
});

test('without public play the front page has no Play now, and asks for no lists', async (context) => {
  const server = new Server({ flags: ['--no-public-play'] });
  await server.start();
  context.after(() => server.stop());
  const page = await pegs.newPage();
  const asked = [];
  page.on('request', (request) => asked.push(request.url()));
  await page.goto(server.url);
  await mouse.press(page, 'Watch');
  await sees(page, 'Exhibition between bots');
  await mouse.press(page, 'Close', /^Play alone/);
  await named(page, 'Play against bots').waitFor();
  assert.equal(await named(page, /Play now/).count(), 0);
  assert.deepEqual(
    asked.filter((url) => url.includes('/api/tables')),
    [],
  );
});
