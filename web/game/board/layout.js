/**
 * Tells the styles how much room the table has. Container queries and units would do this, but Safari 15 lacks them,
 * and the window's size won't do: banners and the chat take part of it.
 */
import { h } from '../../lib/dom.js';

/** From this many pixels, the buttons fit beside the hand at any size of text. */
const TABLET_WIDTH = 700;

/**
 * The classes that layout.css arranges the table by.
 * @param {number} width
 * @param {number} height
 * @param {number} rem the reader's text size, in pixels
 */
function layoutClasses(width, height, rem) {
  const sideways = width > 1.05 * height;
  const tablet = !sideways && width >= TABLET_WIDTH;
  const roomy = sideways && height >= 35 * rem;
  const leastSide = Math.min(17 * rem, 0.55 * width, Math.max(410, 0.4 * width));
  const handWidth = sideways ? Math.max(width - height, leastSide) : width;
  return {
    sideways,
    tablet,
    'full-tablet': tablet && rem > 18,
    roomy,
    tight: !roomy,
    short: !sideways && !tablet && height <= 40 * rem,
    'very-short': height <= 27 * rem,
    'large-text': rem > 18 && !tablet && handWidth < 19 * rem,
  };
}

/**
 * A box that fills its parent. `--w` and `--h` are a hundredth of its width and height.
 * @param {AbortSignal} signal
 */
export function createFrame(signal) {
  const ruler = h('div', { class: 'rem-ruler' });
  const frame = h('div', { class: 'game-frame' }, ruler);

  function measure() {
    const { offsetWidth: width, offsetHeight: height } = frame;
    frame.style.setProperty('--w', `${width / 100}px`);
    frame.style.setProperty('--h', `${height / 100}px`);
    for (const [name, on] of Object.entries(layoutClasses(width, height, ruler.offsetWidth)))
      frame.classList.toggle(name, on);
  }

  const observer = new ResizeObserver(measure);
  for (const element of [frame, ruler]) observer.observe(element);
  signal.addEventListener('abort', () => observer.disconnect());
  return frame;
}

/** Matches a phone, held either way. */
export const phoneScreen = () => matchMedia('(max-width: 500px), (max-height: 500px)');

export const prefersReducedMotion = () => matchMedia('(prefers-reduced-motion: reduce)').matches;
