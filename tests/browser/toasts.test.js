import assert from 'node:assert/strict';
import { test } from 'node:test';
import { mouse, sees } from './support/hands.js';
import { setUp } from './support/index.js';
import { atEverySize } from './support/layout.js';
import { openStaged } from './support/staged.js';
import { holdTimeouts } from './support/steady.js';

const pegs = setUp();

const onShow = (page) => page.locator('.toast').allTextContents();

/** Calls the page's own `toast` for each message. */
const answer = (page, ...messages) =>
  page.evaluate(async (all) => {
    const { toast } = await import(new URL('lib/toast.js', document.querySelector('script[type=module]').src));
    for (const message of all) toast(message);
  }, messages);

test('one message shows at a time, clear of the board and the hand, and a screen reader is given all', async () => {
  const { page, seats } = await openStaged(pegs, { players: ['Ann', 'Bo', 'Cy', 'Grandma Josephine'], pegs: [] });
  await holdTimeouts(page);
  for (const seat of [3, 1, 2]) await seats[seat].send({ type: 'stand_in', seat, on: true });
  await seats[3].send({ type: 'stand_in', seat: 3, on: false });
  await sees(page, 'Grandma Josephine is back.');
  assert.deepEqual(await onShow(page), ['Grandma Josephine is back.'], 'later news of a person replaces the earlier');
  assert.equal(await page.locator('#toasts > p').count(), 4);

  const error = 'No opponent is here to allow it, so Grandma Josephine’s move stands.';
  await answer(page, error);
  await seats[1].send({ type: 'stand_in', seat: 1, on: false });
  await sees(page, 'Bo is back.');
  assert.deepEqual(await onShow(page), [error]);
  await atEverySize(page, async (size) => {
    const covered = await page.evaluate(() => {
      const toast = document.querySelector('.toast').getBoundingClientRect();
      return ['.stage', '.hands', '.controls'].filter((selector) => {
        const { left, right, top, bottom } = document.querySelector(selector).getBoundingClientRect();
        return left < toast.right && toast.left < right && top < toast.bottom && toast.top < bottom;
      });
    });
    assert.deepEqual(covered, [], size);
  });
});

test('each error is shown in its turn, also after its dialog has closed', async () => {
  const page = await pegs.open(await pegs.createTable());
  await mouse.press(page, 'Change: Ann');
  await page.locator('dialog[open]').waitFor();
  const release = await holdTimeouts(page);
  await answer(page, 'One.', 'Two.', 'One.', 'Three.');
  await mouse.press(page, 'Close');
  await page.locator('#toasts .toast').waitFor();
  assert.deepEqual(await page.locator('#toasts > p').allTextContents(), ['One.', 'Two.', 'Three.']);
  const shown = await page.evaluateHandle(() => {
    const seen = new Set();
    const look = () => document.querySelectorAll('.toast').forEach((note) => seen.add(note.textContent));
    new MutationObserver(look).observe(document.body, { subtree: true, attributes: true });
    look();
    return seen;
  });
  await release();
  await page.waitForFunction((seen) => seen.has('Three.'), shown);
  assert.deepEqual(await shown.evaluate((seen) => [...seen]), ['One.', 'Two.', 'Three.']);
});
