import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sees } from './support/hands.js';
import { setUp } from './support/index.js';
import { openStaged, playCard } from './support/staged.js';

const pegs = setUp();

test('a move keeps the names that it was made under, after a stand-in, a new name, a take-over and a reload', async () => {
  const position = {
    players: ['Ann', 'Bo', 'Cy', 'Dilarə'],
    pegs: [['T20'], ['T10'], ['T40'], ['T37']],
    hands: [['2C'], ['10S'], ['4C'], ['3D']],
    turn: 1,
    draw: ['5C', '5D', '5H', '5S'],
  };
  const { page, code, seats } = await openStaged(pegs, position);
  const [ann, bo, cy, dilara] = seats;
  await playCard(bo, '10S');
  await cy.send({ type: 'stand_in', seat: 2, on: true });
  await playCard(dilara, '3D');
  await cy.send({ type: 'stand_in', seat: 2, on: false });
  const logged = () => page.locator('.side-log li').allTextContents();
  await sees(page.locator('.side-log'), 'Dilarə played');
  const lines = await logged();
  assert.match(lines.join('\n'), /^Dilarə played.*\nCy’s stand-in bot played.*\nBo played.*sends Ann to start/);

  await ann.send({ type: 'set_name', name: 'Annie' });
  await dilara.send({ type: 'leave' });
  const { request } = await pegs.server.post(`/api/tables/${code}/requests`, { name: 'Zed', seat: 1 });
  await ann.send({ type: 'answer_request', request, accept: true });
  for (const isReloaded of [false, true]) {
    if (isReloaded) await page.reload();
    await sees(page.locator('.race'), 'Zed');
    assert.deepEqual(await logged(), lines);
    await sees(page.locator('#prompt'), 'Bo hit your peg back to start.');
  }
  await page.getByRole('button', { name: 'What happened?' }).click();
  const spoken = await page.locator('.spoken p').allTextContents();
  assert.deepEqual(
    spoken.slice(-3).map((text) => text.replace(/\. .*/, '.')),
    lines.slice(0, 3).reverse(),
  );
});
