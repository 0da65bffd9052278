import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAccessible, setUp } from './support/index.js';
import { steady } from './support/steady.js';
import { tour } from './support/tour.js';

const pegs = setUp();

for (const [colorScheme, screen] of [
  ['light', 'laptop'],
  ['dark', 'phone'],
]) {
  test(`axe-core finds nothing on any screen, in ${colorScheme} on a ${screen}`, async () => {
    const page = await pegs.newPage({ colorScheme, screen });
    await tour(pegs, page, (name) => assertAccessible(page, name));
  });
}

/** The controls outside the board that are smaller than a fingertip, or stick out of the screen. */
function awkwardControls() {
  const scope = [...document.querySelectorAll('dialog[open]')].pop() ?? document;
  return [...scope.querySelectorAll('button, a, input, summary, h1, h2')]
    .filter((control) => control.checkVisibility() && !control.closest('.room-table, .replay-root, .chat-quick'))
    .filter((control) => {
      const { left, right, width, height } = control.getBoundingClientRect();
      const small = !control.matches('h1, h2') && Math.min(width, height) < 43.9;
      return (
        small ||
        left < 0 ||
        right > innerWidth ||
        (width > 1 && !control.matches('input, h1') && control.scrollWidth > width + 1)
      );
    })
    .map((control) => control.outerHTML);
}

for (const [screen, textSize, locale] of [
  ['phone', '200%', 'az'],
  ['landscape', '100%', 'en'],
]) {
  test(`every control is large enough and fits, on a ${screen} screen with text at ${textSize}`, async () => {
    const page = await pegs.newPage({ screen, locale });
    await page.addInitScript(
      (size) =>
        addEventListener('DOMContentLoaded', () => document.documentElement.style.setProperty('font-size', size)),
      textSize,
    );
    const look = async (name) => {
      await steady(page);
      assert.deepEqual(await page.evaluate(awkwardControls), [], name);
    };
    await tour(pegs, page, look, { seats: 8 });
  });
}
