import assert from 'node:assert/strict';
import { test } from 'node:test';
import { mouse, sees } from './support/hands.js';
import { SCREENS, setUp } from './support/index.js';
import { atEverySize, layoutFaults, setTextScale } from './support/layout.js';
import { stageTable } from './support/staged.js';
import { resize, steady } from './support/steady.js';

const pegs = setUp();

/** These are one line long, or scroll sideways. */
const MEANT_TO_BE_CUT = '.bar h1, .bar-said, .chat-quick';

/** The host's page, with a pause, a vote and a request, and a call. */
async function openThreeBanners(options) {
  const players = ['Ann', 'Grandma Josephine', 'Cy', { bot: 'easy' }];
  const table = await stageTable(pegs, { players, pegs: [] });
  const [ann, josephine] = [await table.connect(0), await table.connect(1)];
  await ann.send({ type: 'set_options', call_link: 'https://meet.example/sunday' });
  await pegs.server.post(`/api/tables/${table.code}/requests`, { name: 'Bartholomew', seat: 3 });
  await josephine.send({ type: 'agree_to_end' });
  await josephine.send({ type: 'pause', on: true });
  return { page: await pegs.open(ann, options), josephine };
}

for (const locale of ['en', 'az']) {
  test(`with three banners every button stays on the screen, and the chat hides none, in ${locale}`, async () => {
    const { page, josephine } = await openThreeBanners({ locale });
    assert.equal(await page.locator('.banner').count(), 3);
    await page.locator('[data-key=chat]').click();
    await page.locator('.chat-log').waitFor();
    await josephine.send({ type: 'chat', text: 'Shall we stop?' });
    await atEverySize(page, async (size) => {
      for (const scope of ['.bar', '.banners', '.chat'])
        assert.deepEqual(await layoutFaults(page, scope, { ignore: MEANT_TO_BE_CUT }), [], `${scope}, ${size}`);
      const edges = await page.evaluate(() => {
        const box = (selector) => document.querySelector(selector).getBoundingClientRect();
        const banners = document.querySelector('.banners');
        const beside = box('.chat').left >= box('.banners').right;
        return {
          bannersScroll: banners.scrollHeight > banners.clientHeight + 1,
          chatCovers: !beside && box('.chat').top < box('.banners').bottom - 1,
          // On a phone held sideways, large text makes the game scroll even without a banner.
          buttonsLost:
            (innerHeight > 400 || parseFloat(getComputedStyle(document.body).fontSize) < 20) &&
            box('.controls').bottom > innerHeight + 1,
        };
      });
      assert.deepEqual(
        Object.keys(edges).filter((fault) => edges[fault]),
        [],
        size,
      );
    });
  });
}

test('banners that don’t fit a phone at 200% are one press away, and can be answered there', async () => {
  const { page, josephine } = await openThreeBanners();
  await resize(page, SCREENS.phone);
  await setTextScale(page, 2);
  await steady(page);
  await mouse.press(page, '2 more');
  await sees(page.getByRole('dialog'), 'Bartholomew asks');
  assert.deepEqual(await layoutFaults(page), []);
  await mouse.press(page, 'Let them in', 'Resume', 'Keep playing');
  await page.getByRole('dialog').first().waitFor({ state: 'detached' });
  await josephine.until(({ table }) => !table.paused && !table.end_proposal && table.seats[3].kind === 'human');
});
