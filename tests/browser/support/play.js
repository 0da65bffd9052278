/** Plays through the page, as a person does: by mouse, by touch or by keyboard. */

const READY = '.game[data-my-turn]';
const OVER = '.game[data-phase=over]';
const CONFIRM = '.confirm:enabled:visible';
/** In percent of the way home. */
const NEAR_END = 95;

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

/**
 * Plays the middle of a game over sockets, which takes a fraction of the time, and leaves its last turns to the pages.
 * With `PEGS_WHOLE_GAMES=1` it plays nothing.
 */
export async function skipMiddle(world, pages) {
  if (process.env.PEGS_WHOLE_GAMES) return;
  const tickets = pages.map((page) =>
    page.evaluate(() => {
      const { token, sharing } = history.state;
      return (sharing ?? [token]).map((token) => ({ code: location.pathname.split('/')[2], token }));
    }),
  );
  const seats = await Promise.all((await Promise.all(tickets)).flat().map((ticket) => world.connect(ticket)));
  // Once is enough: a hit may set the leaders back before every seat has seen them there.
  let isNearEnd = false;
  const nearEnd = ({ game }) => (isNearEnd ||= Math.max(...game.progress) >= NEAR_END);
  const views = await Promise.all(seats.map((seat) => seat.playUntil(nearEnd)));
  for (const seat of seats) seat.close();
  const turnId = Math.max(...views.map(({ game }) => game.turn_id));
  const hasCaughtUp = (id) => Number(document.querySelector('.game').dataset.turnId) >= id;
  await Promise.all(pages.map((page) => page.waitForFunction(hasCaughtUp, turnId)));
}
