/** A whole game in real WebKit and real Firefox. `SCREENSHOTS` names a folder for a picture of each screen. */

import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { SCREENS, setUp, SHORT_GAME } from './support/index.js';
import { eventually } from './support/eventually.js';
import { launchFirefox, launchWebKit } from './support/other-browsers.js';
import { stageTable } from './support/staged.js';
import { untilSteady } from './support/steady.js';

const pegs = setUp();

/** In the page: the middle of the control, if a press there would reach it. */
function pressablePoint(selector) {
  const control = document.querySelector(selector);
  control?.scrollIntoView({ block: 'nearest' });
  const { x, y, width, height } = control?.getBoundingClientRect() ?? {};
  const point = [Math.round(x + width / 2), Math.round(y + height / 2)];
  return control && width > 0 && control.contains(document.elementFromPoint(...point)) && point;
}

/** In the page: the parts of the table that are missing, out of the window, or on top of each other. */
function misplacedParts() {
  const parts = ['.board', '.hand', '.controls'].map((name) => [
    name,
    document.querySelector(name).getBoundingClientRect(),
  ]);
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  return parts.flatMap(([name, box], i) => [
    ...(box.height < 40 || box.right > innerWidth + 1 || box.bottom > innerHeight + 1
      ? [`${name} is not in sight`]
      : []),
    ...parts.slice(i + 1).flatMap(([other, otherBox]) => (overlap(box, otherBox) ? `${name} covers ${other}` : [])),
  ]);
}

function visitorOf(browser, label) {
  const finds = (selector) =>
    eventually(() => browser.evaluate((all) => !!document.querySelector(all), selector), selector);
  return {
    finds,
    /** Loads a page, and fails if the one before it threw or broke its Content-Security-Policy. */
    async open(path) {
      assert.deepEqual(await browser.evaluate(() => window.faults ?? []), []);
      await browser.goto(pegs.server.url + path);
      await browser.evaluate(() => {
        window.faults = [];
        addEventListener('error', (event) => window.faults.push(event.message));
        addEventListener('unhandledrejection', (event) => window.faults.push(String(event.reason)));
        addEventListener('securitypolicyviolation', (event) => window.faults.push(event.violatedDirective));
      });
    },
    async press(selector) {
      await browser.click(...(await eventually(() => browser.evaluate(pressablePoint, selector), selector)));
    },
    async look(screen, selector) {
      await finds(selector);
      await browser.evaluate(untilSteady);
      if (process.env.SCREENSHOTS) await browser.screenshot(join(process.env.SCREENSHOTS, `${label}-${screen}`));
    },
  };
}

for (const [name, launch, screen] of [
  ['WebKit', launchWebKit, 'tablet'],
  ['Firefox', launchFirefox, 'phone'],
]) {
  test(`in ${name}, a newcomer follows a link, plays a whole game and finds the table on the front page`, async (context) => {
    const browser = await launch();
    context.after(browser.close);
    const { open, finds, press, look } = visitorOf(browser, name);
    const ann = await pegs.createTable();
    await browser.resize(SCREENS[screen]);
    await open(`/t/${ann.code}`);
    await look('landing', '.roster');
    await browser.type('.landing input', 'Bo');
    await press('[data-key=take]');
    await look('lobby', '.room[data-screen=lobby]');

    // The first seat cuts, and the guide is on.
    const players = ['Bo', ...Array(3).fill({ bot: 'normal' })];
    const { code, tokens } = await stageTable(pegs, { players, rules: SHORT_GAME, seed: 1, dealer: 1 });
    await open(`/t/${code}#token=${tokens[0]}`);
    await finds('.cut');
    for (let turn = 1; ; turn++) {
      await finds('.game[data-my-turn], .game[data-phase=over]');
      const { phase, turnId } = await browser.evaluate(() => ({ ...document.querySelector('.game').dataset }));
      if (phase === 'over') break;
      if (phase === 'play') await press('.tool.hint:enabled');
      const last = phase === 'cut' ? '.cut' : '.confirm:enabled';
      if (turn <= 2) {
        await look(`turn-${turn}`, last);
        assert.deepEqual(await browser.evaluate(misplacedParts), []);
      }
      await press(last);
      await finds(`.game:not([data-turn-id="${turnId}"]), .game[data-phase=over]`);
    }
    assert.ok([0, 1].includes((await pegs.connect({ code })).view.game.winner));
    await look('result', '.result svg');

    await press('[data-key=menu]');
    await look('menu', 'dialog[open] .menu');
    await browser.evaluate(() => history.back());
    await finds('body:not(:has(dialog)) .result');
    await press('[data-key=home]');
    await look('front', `.your-games [data-key="${code}"]`);

    await browser.evaluate(() => localStorage.clear());
    await open(`/t/${code}`);
    await finds('.room[data-screen=game] .result');
  });
}
