import assert from 'node:assert/strict';
import { test } from 'node:test';
import { keyboard, mouse, named, sees, showsGame, showsLobby, touch } from './support/hands.js';
import { setUp } from './support/index.js';
import { boxOf, holdTimeouts, steady } from './support/steady.js';
import { endByAgreement, gameOfTwo, heardOf, playToTurnOf } from './support/tables.js';

const pegs = setUp({ flags: ['--host-grace-ms', '1500', '--public-url', 'https://pegs.example'] });

// Opening a page costs more than any of these, so one pair of pages goes through them all.

async function pauseAndResume({ press }, { ann, host, guest }) {
  await press(guest, 'Menu', 'Pause the game');
  await ann.until(({ table }) => table.paused);
  await sees(host, 'Bo paused the game.');
  await host.reload();
  await sees(host, 'Bo paused the game.');
  await press(host, 'Resume');
  await sees(guest, 'Ann resumed the game.');
}

async function stepAwayAndReturn({ press }, { ann, guest }) {
  await press(guest, 'Menu', 'Let a bot play for me');
  await ann.until(({ table }) => table.seats[1].stand_in);
  await press(guest, 'I’m back');
  await ann.until(({ table }) => !table.seats[1].stand_in);
}

async function endOnceAllAgree({ press }, { bo, host, guest }) {
  await bo.send({ type: 'agree_to_end' });
  await sees(host, 'Bo would like to end this game.');
  await press(host, 'Keep playing');
  await sees(guest, 'Ann wants to keep playing.');
  await press(guest, 'Menu', 'End the game early', 'End the game');
  await press(host, 'End the game');
  await named(guest, 'Another game!').waitFor();
  await press(host, 'Change seats or rules');
  await showsLobby(guest);
}

async function chatToSomeoneWhoHasOpenedNothing({ press, type }, { host: writer, guest: reader }) {
  const goOn = await holdTimeouts(reader);
  await press(writer, 'Chat');
  await type(writer, 'Write a message', 'hello, 123');
  await press(writer, 'Send', '👏');
  await sees(reader.locator('.chat-bubbles'), '👏');
  await sees(reader.locator('.bar-said'), '👏');
  await goOn();
  await press(reader, 'Chat 2');
  await sees(reader.getByRole('log', { name: 'Messages' }), 'hello, 123');
  await named(reader, 'Chat').waitFor();
  for (const page of [writer, reader]) await page.locator('.bar-said').first().waitFor({ state: 'detached' });
  await press(reader, 'Close the chat');
}

for (const hands of [touch, keyboard]) {
  test(`two players pause, step away, chat, and end the game only when both agree, by ${hands.how}`, async () => {
    const { ann, bo } = await gameOfTwo(pegs);
    const [host, guest] = [await pegs.open(ann, hands.pageOptions), await pegs.open(bo, hands.pageOptions)];
    for (const step of [pauseAndResume, stepAwayAndReturn, chatToSomeoneWhoHasOpenedNothing, endOnceAllAgree])
      await step(hands, { ann, bo, host, guest });
  });
}

test('unread chat is legible beside the table’s name, and stays unread across a reload until it is opened', async () => {
  const { ann, bo } = await gameOfTwo(pegs, { name: 'Grandma Dorothy' });
  const page = await pegs.open(ann, { screen: 'tablet' });
  await bo.send({ type: 'chat', text: 'Hello everyone, good luck' });
  await named(page, 'Chat 1').waitFor();
  await page.reload();
  await named(page, 'Chat 1').waitFor();
  await steady(page);
  for (const words of ['.bar h1', '.bar-said'])
    assert.ok(await page.locator(words).evaluate((line) => line.scrollWidth <= line.clientWidth), words);
  await mouse.press(page, 'Chat 1');
  await named(page, 'Chat').waitFor();
  await page.reload();
  await named(page, 'Chat').waitFor();
});

test('a spectator’s wide screen has a chat column only if something has been said', async () => {
  const { bo, code } = await gameOfTwo(pegs);
  const page = await pegs.open({ code }, { screen: 'television' });
  assert.equal(await named(page, 'Chat').getAttribute('aria-expanded'), 'false');
  await bo.send({ type: 'chat', text: 'Welcome' });
  await page.reload();
  await sees(page.locator('.chat'), 'Welcome');
});

test('chat’s bubbles never cover the hand, nor does the open chat on a wide screen', async () => {
  const { ann, bo } = await gameOfTwo(pegs);
  for (const screen of ['phone', 'landscape', 'tablet', 'laptop', 'television']) {
    const page = await pegs.open(ann, { screen });
    await holdTimeouts(page);
    const assertClear = async (selector) => {
      await page.locator(selector).last().waitFor();
      const hand = await boxOf(page.locator('.hand'));
      const boxes = await page
        .locator(selector)
        .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
      for (const { left, right, top, bottom, height } of boxes) {
        const clear = right <= hand.x || left >= hand.x + hand.width || bottom <= hand.y || top >= hand.y + hand.height;
        assert.ok(clear && height > 24, `${selector} on a ${screen} screen`);
      }
    };
    if (screen !== 'television') {
      for (let line = 0; line < 3; line++) await bo.send({ type: 'chat', text: 'long story '.repeat(25) });
      await assertClear('.chat-bubbles p:visible');
      await mouse.press(page, /^Chat/);
    }
    if (['laptop', 'television'].includes(screen)) await assertClear('.chat');
    await page.close();
  }
});

test('a message that is too long is explained and not lost', async () => {
  const page = await pegs.open((await gameOfTwo(pegs)).ann);
  await mouse.press(page, 'Chat');
  await mouse.type(page, 'Write a message', 'x'.repeat(999));
  await mouse.press(page, 'Send');
  await sees(page, 'That message is too long.');
  assert.equal((await page.getByRole('textbox', { name: 'Write a message' }).inputValue()).length, 999);
});

test('Escape closes the chat, but not while it cancels a composition', async () => {
  const page = await pegs.open((await gameOfTwo(pegs)).ann);
  await mouse.press(page, 'Chat');
  const input = page.getByRole('textbox', { name: 'Write a message' });
  await input.dispatchEvent('keydown', { key: 'Escape', isComposing: true });
  await input.dispatchEvent('keydown', { key: 'Escape', keyCode: 229 });
  assert.equal(await named(page, 'Chat').getAttribute('aria-expanded'), 'true');
  await input.press('Escape');
  await input.waitFor({ state: 'hidden' });
});

test('the host pins the link to a call from a pasted invitation, and everyone sees where it leads', async () => {
  const { ann, bo } = await gameOfTwo(pegs);
  const [host, guest] = [await pegs.open(ann), await pegs.open(bo)];
  const pin = async (text) => {
    await mouse.type(host, 'Link to your video call', text);
    await mouse.press(host, 'Save');
  };
  await mouse.press(host, 'Menu', 'Table settings');
  await host.locator('[data-key=settings-call]').click();
  await pin('http://meet.example/abc');
  await sees(host, 'Paste one whole link that begins with https://');
  await pin('Join us at https://meet.example/abc?pwd=1. See you!');
  const link = guest.getByRole('link', { name: 'Video call meet.example' });
  assert.equal(await link.getAttribute('href'), 'https://meet.example/abc?pwd=1');
  await pin('');
  await link.waitFor({ state: 'detached' });
});

test('when an absent player holds up the game, the host is offered a stand-in, who leaves on their return', async () => {
  const { ann, bo } = await gameOfTwo(pegs);
  await playToTurnOf(bo, [ann, bo]);
  const host = await pegs.open(ann);
  bo.close();
  await sees(host, 'Bo is offline.');
  await mouse.press(host, 'Let a bot stand in');
  await ann.until(({ game }) => game.turn === ann.seat);
  await Promise.all([sees(host, 'Bo is back.'), pegs.open(bo)]);
});

test('when the host has gone another player acts as host, and can remove others who have gone but not the host', async () => {
  const ann = await pegs.createTable();
  const [bo, cy] = [await pegs.join(ann.code, 'Bo'), await pegs.join(ann.code, 'Cy')];
  await ann.start();
  await ann.send({ type: 'pause', on: true });
  const page = await pegs.open(bo);
  await mouse.press(page, 'Menu', 'Players');
  ann.close();
  await mouse.press(page, 'Change: Ann');
  await named(page, 'Let a bot play for Ann').waitFor();
  assert.equal(await named(page, /Remove|New link/).count(), 0);
  await mouse.press(page, 'Close', 'Change: Cy');
  await named(page, /for Cy$/)
    .first()
    .waitFor();
  assert.equal(await named(page, 'Remove').count(), 0);
  cy.close();
  await mouse.press(page, 'Remove', 'Remove');
  await bo.until(({ table }) => table.host === 1 && table.away_host === 0 && table.seats[2].kind === 'bot');
});

test('a spectator is counted and reads the chat but cannot write, and a television has its own link', async () => {
  const { ann, code } = await gameOfTwo(pegs);
  await ann.send({ type: 'chat', text: 'Welcome' });
  const page = await pegs.open({ code });
  await page.getByRole('img', { name: '1 watching' }).waitFor();
  await mouse.press(page, 'Chat');
  await sees(page, 'Only players can write here.');
  await sees(page.getByRole('log', { name: 'Messages' }), 'Welcome');
  assert.equal(await page.getByRole('textbox').count(), 0);

  const player = await pegs.open(ann);
  await mouse.press(player, 'Menu', 'Show on a television');
  assert.equal(await player.getByRole('textbox', { name: 'Link' }).inputValue(), `https://pegs.example/t/${code}?tv`);
  const [television] = await Promise.all([
    player.context().waitForEvent('page'),
    player.getByText('Open it in a new tab').click(),
  ]);
  await showsGame(television);
  assert.equal(await television.locator('.hand-card').count(), 0);
  await mouse.press(television, 'Full screen');
  await television.waitForFunction(() => document.fullscreenElement);
});

test('switching the language in a game keeps the seat', async () => {
  const page = await pegs.open((await gameOfTwo(pegs)).ann);
  await mouse.press(page, 'Menu', /^Preferences/, 'Azərbaycanca');
  await named(page, 'Söhbət').waitFor();
  await page.locator('.game[data-my-turn]').waitFor();
});

test('hostile names and chat stay text on every screen', async () => {
  const [name, text] = ['<img src=x>{name}$&', '<script>alert(1)</script><img src=x onerror=alert(1)>'];
  const { ann, bo, code } = await gameOfTwo(pegs, { name, public: true });
  await ann.send({ type: 'chat', text });
  const page = await pegs.visit('/');
  const assertText = async (shown, scope = page) => {
    await sees(scope, shown);
    assert.equal(await page.locator('body img:not([src$="hero.svg"]), body script').count(), 0);
  };
  await mouse.press(page, 'Watch');
  await assertText(`${name}’s table`);
  await page.goto(`${pegs.server.url}/t/${code}`);
  await page.locator('[data-key=who]').click();
  await assertText(name, page.locator('.roster'));
  await page.goto(`${pegs.server.url}/t/${code}#token=${bo.token}`);
  await mouse.press(page, 'Chat');
  await assertText(text, page.locator('.chat'));
  await ann.send({ type: 'agree_to_end' });
  await assertText(`${name} would like to end this game.`);
  await endByAgreement([bo]);
  await assertText(name, page.locator('.result'));
  await ann.send({ type: 'to_lobby' });
  await assertText(`${name} will start the game.`);
  assert.equal(heardOf(ann, 'chat')[0].text, text);
});
