import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAccessible, setUp } from './support/index.js';
import { atEverySize } from './support/layout.js';
import { openStaged, playCard } from './support/staged.js';

const pegs = setUp();

const POSITION = { players: ['Ann', ...Array(3).fill({ bot: 'easy' })], pegs: [['T20']], hand: ['3C', '4C'] };
const offerOn = (page) => page.getByRole('group', { name: 'Tips as you play?' });
const tipsOn = (page) => page.locator('.lesson');

async function reload(page) {
  await page.reload();
  await page.locator('.game[data-my-turn]').waitFor();
}

test('a newcomer is offered tips clear of the board and the hand, and a yes outlasts a reload', async () => {
  const { page } = await openStaged(pegs, POSITION, { newcomer: true });
  await offerOn(page).waitFor();
  await assertAccessible(page);
  await atEverySize(page, async (size) => {
    const a = await offerOn(page).boundingBox();
    for (const part of ['.stage', '.hand', '.controls']) {
      const b = await page.locator(part).boundingBox();
      const overlaps = (from, length) =>
        Math.min(a[from] + a[length], b[from] + b[length]) - Math.max(a[from], b[from]) > 1;
      assert.ok(!(overlaps('x', 'width') && overlaps('y', 'height')), `${size}: ${part}`);
    }
  });
  await offerOn(page).getByRole('button', { name: 'Yes' }).press('Enter');
  await page.locator('[data-lesson=goal]').waitFor();
  await reload(page);
  assert.equal(await tipsOn(page).getAttribute('data-lesson'), 'goal');
});

test('the offer is not made again after a no, nor after playing on without an answer', async () => {
  const refused = await openStaged(pegs, POSITION, { newcomer: true });
  await offerOn(refused.page).getByRole('button', { name: 'No' }).click();
  assert.equal(await tipsOn(refused.page).count(), 0);
  await reload(refused.page);
  assert.equal(await tipsOn(refused.page).count(), 0);

  const { page, ann } = await openStaged(pegs, POSITION, { newcomer: true });
  await offerOn(page).waitFor();
  await playCard(ann, '3C');
  const { game } = await ann.until(({ you }) => you.legal.length > 0);
  await page.locator(`.game[data-my-turn][data-turn-id="${game.turn_id}"]`).waitFor();
  assert.equal(await tipsOn(page).count(), 0);
  await reload(page);
  assert.equal(await tipsOn(page).count(), 0);
});

test('someone who has played here gets no offer, and the switch works in the middle of a game', async () => {
  const { page } = await openStaged(pegs, POSITION);
  await page.locator('.game[data-my-turn]').waitFor();
  assert.equal(await tipsOn(page).count(), 0);
  const switchTips = (on) =>
    page.evaluate(async (wanted) => {
      const main = document.querySelector('script[type=module][src]').src;
      (await import(new URL('lib/tips.js', main))).switchTips(wanted);
    }, on);
  await switchTips(true);
  await page.locator('[data-lesson=goal]').waitFor();
  await switchTips(false);
  await page.locator('.game[data-my-turn]:not(.with-lesson)').waitFor();
});
