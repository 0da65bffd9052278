/** Plays through the page, as a person does: by mouse, by touch or by keyboard. */

const READY = '.game[data-my-turn]';
const OVER = '.game[data-phase=over]';
const CONFIRM = '.confirm:enabled:visible';

/** Activates a control of the table. */
export const press = (locator, by = 'click') => (by === 'keyboard' ? locator.press('Enter') : locator[by]());

/** Waits for this page's turn; false if the game ends first. */
export async function waitForTurn(page) {
  const game = page.locator(`${READY}, ${OVER}`);
  return (await game.getAttribute('data-phase')) !== 'over';
}

/** The control that takes the turn a step further, and whether it ends the turn. */
async function nextControl(page) {
  const selectors = [
    '.cut',
    '.confirm:enabled:not([hidden])',
    '.tray [aria-pressed=false]:not([data-kind=discard])',
    '.options [aria-pressed=false]',
    '.hand .playable',
    '.hand .discardable',
  ];
  const index = await page.evaluate((all) => all.findIndex((selector) => document.querySelector(selector)), selectors);
  if (index < 0) throw new Error('the table offers no way to go on');
  return { control: page.locator(selectors[index]).first(), ends: index < 2 };
}

/**
 * Waits for this page's turn and takes it. With `hint` it plays the hinted move, which ends a game
 * far sooner. By keyboard it only presses keys, and relies on the page to move the focus.
 * Resolves with the number of presses, or 0 if the game ended first.
 */
export async function takeTurn(page, { by = 'click', hint = false } = {}) {
  if (!(await waitForTurn(page))) return 0;
  const { turnId, phase } = await page.locator('.game').evaluate((game) => ({ ...game.dataset }));
  let presses = 0;
  if (hint && phase === 'play') {
    await (by === 'keyboard' ? page.keyboard.press('h') : press(page.locator('.tool.hint'), by));
    await page.locator(CONFIRM).waitFor();
    presses++;
  }
  for (let ended = false; !ended; presses++) {
    if (presses > 8) throw new Error('the turn does not come to an end');
    const { control, ends } = await nextControl(page);
    await (by === 'keyboard' ? page.keyboard.press('Enter') : press(control, by));
    ended = ends;
  }
  await page.locator(`.game:not([data-turn-id="${turnId}"]), ${OVER}`).waitFor();
  return presses;
}

/** Plays every turn of these pages until the game is over. `onTurn(count)` runs after each. */
export async function playToEnd(pages, { onTurn, ...options } = {}) {
  let turns = 0;
  await Promise.all(
    [pages].flat().map(async (page) => {
      while (await takeTurn(page, options)) await onTurn?.(++turns, page);
    }),
  );
}
