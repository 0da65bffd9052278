/** Works the page outside the board as a person does: by mouse, by touch or by keyboard alone. */

import { boxOf } from './steady.js';

const MOST_TABS = 120;

export const named = (scope, name) => scope.getByRole('button', { name, exact: typeof name === 'string' });

/** Waits until this text is on show. */
export const sees = (scope, text) => scope.getByText(text).filter({ visible: true }).first().waitFor();

/** Presses Tab until the control has the focus. */
async function tabTo(control) {
  await control.waitFor();
  for (let tabs = 0; !(await control.evaluate((element) => element === document.activeElement)); tabs++) {
    if (tabs > MOST_TABS) throw new Error(`the keyboard never reaches ${control}`);
    await control.page().keyboard.press('Tab');
  }
}

/** What can be used now: the topmost dialog, or else the page. */
export const topmost = (page) => page.locator('dialog[open]').last().or(page.locator('body:not(:has(dialog[open]))'));

/** Opens the folds that hide a button, as a person would who is looking for it. */
export async function unfold(scope, name, activate = (control) => control.click()) {
  const has = scope.page().getByRole('button', { name, exact: typeof name === 'string', includeHidden: true });
  const titles = scope.locator('details:not([open])', { has }).locator('> summary:visible');
  for (;;) {
    await named(scope, name).or(titles).first().waitFor();
    if ((await named(scope, name).count()) > 0) return;
    await activate(titles.first());
  }
}

function hands(how, pageOptions, activate, reach = activate) {
  const press = async (page, ...names) => {
    for (const name of names) {
      await unfold(topmost(page), name, activate);
      await activate(named(topmost(page), name));
    }
  };
  const type = async (page, label, text) => {
    await reach(topmost(page).getByRole('textbox', { name: label }));
    await page.keyboard.press('Control+A');
    await page.keyboard.insertText(text);
  };
  return { how, pageOptions, activate, press, type };
}

export const mouse = hands('mouse', {}, (control) => control.click());

export const touch = hands('touch', { screen: 'phone', touch: true }, (control) => control.tap());

export const keyboard = hands(
  'keyboard',
  {},
  (control) => tabTo(control).then(() => control.page().keyboard.press('Enter')),
  tabTo,
);

export const codeOf = (page) => new URL(page.url()).pathname.split('/')[2];

export const showsLobby = (page) => page.locator('.room[data-screen=lobby]').waitFor();

export const showsGame = (page) => page.locator('.room[data-screen=game]').waitFor();

/** Waits until the page shows the same turn as this `Seat`. */
export const isCurrent = (page, { view }) => page.locator(`.game[data-turn-id="${view.game.turn_id}"]`).waitFor();

/**
 * Taps a control, and the same spot again once `between` has resolved. The page's clock and timers stand still
 * meanwhile, so the taps are one double tap however slow the machine is. Resolves with how many reached the page.
 */
export async function doubleTap(control, between = () => {}) {
  const page = control.page();
  await control.tap({ trial: true });
  await page.locator('.tap-shield').first().waitFor({ state: 'detached' });
  const { x, y, width, height } = await boxOf(control);
  const taps = await page.evaluateHandle(() => {
    const { setTimeout: realTimeout } = window;
    const now = performance.now();
    const count = { reached: 0, all: 0 };
    performance.now = () => now;
    window.setTimeout = (work, ms) =>
      realTimeout(() => (count.all < 2 && ms > 50 ? count.late.push(work) : work()), ms);
    count.late = [];
    addEventListener('click', () => count.reached++);
    addEventListener('click', () => ++count.all === 2 && resume(), true);
    function resume() {
      delete performance.now;
      window.setTimeout = realTimeout;
      for (const work of count.late) realTimeout(work);
    }
    return count;
  });
  await page.touchscreen.tap(x + width / 2, y + height / 2);
  await between();
  await page.touchscreen.tap(x + width / 2 + 5, y + height / 2 + 5);
  await page.waitForFunction((count) => count.all === 2, taps);
  return taps.evaluate((count) => count.reached);
}
