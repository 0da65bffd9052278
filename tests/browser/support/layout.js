/** Finds what overlaps, is cut off or is too small for a finger, on any screen and at any size of text. */
import { SCREENS } from './browser.js';
import { steady } from './steady.js';

/** Every screen with ordinary text, and the ones that people enlarge it on: `[name, viewport, scale]`. */
export const SIZES_AND_SCALES = [
  ...Object.keys(SCREENS).map((screen) => [screen, 1]),
  ...['phone', 'landscape', 'tablet', 'laptop'].flatMap((screen) => [1.5, 2].map((scale) => [screen, scale])),
].map(([screen, scale]) => [`${screen} at ${100 * scale}%`, SCREENS[screen], scale]);

/** As the browser's own setting for the size of text would. It lasts until the page is loaded again. */
export const setTextScale = (page, scale) =>
  page.evaluate((size) => document.documentElement.style.setProperty('font-size', size), `${100 * scale}%`);

/** Calls `look(name)` at each of SIZES_AND_SCALES. */
export async function atEverySize(page, look) {
  for (const [name, viewport, scale] of SIZES_AND_SCALES) {
    await page.setViewportSize(viewport);
    await setTextScale(page, scale);
    await steady(page);
    await look(name);
  }
}

/**
 * Lists the faults in the topmost dialog, or else in the element that `scope` selects. What can be scrolled into
 * sight up or down is not cut off. `ignore` selects parts that are meant to be cut short or to lie over others.
 */
export async function layoutFaults(page, scope = 'body', { ignore = ':not(*)' } = {}) {
  await steady(page);
  return page.evaluate(findFaults, { scope, ignore });
}

function findFaults({ scope, ignore }) {
  const root = [...document.querySelectorAll('dialog[open]')].pop() ?? document.querySelector(scope);
  const faults = new Set();
  const ancestors = (element) => (element ? [element, ...ancestors(element.parentElement)] : []);
  const isShown = (element) =>
    element.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
    !element.closest(`svg, ${ignore}`) &&
    !ancestors(element).some((each) => getComputedStyle(each).clipPath === 'inset(50%)');
  const common = (a, b) => ({
    left: Math.max(a.left, b.left),
    right: Math.min(a.right, b.right),
    top: Math.max(a.top, b.top),
    bottom: Math.min(a.bottom, b.bottom),
  });
  const hasArea = ({ left, right, top, bottom }) => right - left > 1 && bottom - top > 1;

  /** Reports a box that something clips for good, and returns the part of it that is in sight. */
  function partInSight(name, box, parent) {
    const window = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
    const clips = ancestors(parent)
      .filter((each) => each !== document.body && each !== document.documentElement)
      .map((each) => ({ style: getComputedStyle(each), edges: each.getBoundingClientRect(), each }))
      .filter(({ style, each }) => style.overflow !== 'visible' || each.matches('button'))
      .map(({ style, edges }) => ({ edges, scrolls: ['auto', 'scroll'].includes(style.overflowY) }));
    let scrolled = false;
    for (const { edges, scrolls } of [...clips, { edges: window, scrolls: document.body.scrollHeight > innerHeight }]) {
      scrolled ||= scrolls;
      const sideways = box.left < edges.left - 1 || box.right > edges.right + 1;
      const upright = box.top < edges.top - 1 || box.bottom > edges.bottom + 1;
      if (sideways || (upright && !scrolled)) faults.add(`${name} is cut off`);
      box = common(box, edges);
    }
    return box;
  }

  const parts = [];
  for (const element of [...root.querySelectorAll('button, a.button, input, summary')].filter(isShown)) {
    const name = `control “${(element.ariaLabel ?? element.textContent).slice(0, 30)}”`;
    const box = element.getBoundingClientRect();
    if (Math.min(box.width, box.height) < 43.9) faults.add(`${name} is small`);
    parts.push({ name, node: element, box: partInSight(name, box, element.parentElement) });
  }

  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const range = new Range();
  for (let node; (node = walker.nextNode());) {
    if (!node.data.trim() || !isShown(node.parentElement)) continue;
    const name = `text “${node.data.slice(0, 30)}”`;
    range.selectNode(node);
    for (const { left, right, top, bottom, height } of range.getClientRects()) {
      // A line's box is taller than its letters.
      const letters = { left, right, top: top + height / 5, bottom: bottom - height / 5 };
      if (right > left) parts.push({ name, node, box: partInSight(name, letters, node.parentElement) });
    }
    for (const { 0: word, index } of node.data.matchAll(/(?<![\p{L}\d])\p{L}{2,9}(?![\p{L}\d])/gu)) {
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      const [first, ...rest] = range.getClientRects();
      if (rest.some(({ top }) => top > first.top + first.height / 2)) faults.add(`the word “${word}” is broken`);
    }
  }

  parts.forEach((a, i) => {
    for (const b of parts.slice(0, i)) {
      const related = a.node.contains(b.node) || b.node.contains(a.node);
      if (!related && hasArea(common(a.box, b.box))) faults.add(`${a.name} overlaps ${b.name}`);
    }
  });
  return [...faults];
}
