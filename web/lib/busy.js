/** A control whose work is under way shows it, and ignores further presses. */

import { renewShield } from './second-tap.js';

/**
 * For each busy control, it and all that have replaced it in a redraw.
 * @type {WeakMap<Element, Element[]>}
 */
const copies = new WeakMap();
/** Not `disabled`, which would take the focus away. */
const MARKS = ['aria-busy', 'aria-disabled'];

/**
 * Does `work` unless the control is busy. If that returns a promise, the control is busy until it settles.
 * @param {Element} control
 * @param {() => unknown} work
 */
export function pressOnce(control, work) {
  if (copies.has(control)) return;
  const result = work();
  if (!(result instanceof Promise)) return;
  /** @type {Element[]} */
  const marked = [];
  mark(control, marked);
  result.finally(() => {
    for (const element of marked) {
      copies.delete(element);
      for (const name of MARKS) element.removeAttribute(name);
    }
    renewShield();
  });
}

/**
 * @param {Element} control
 * @param {Element[]} marked
 */
function mark(control, marked) {
  marked.push(control);
  copies.set(control, marked);
  for (const name of MARKS) control.setAttribute(name, 'true');
}

/**
 * Marks as busy each fresh control that has the `data-key` of a busy one in `parent`.
 * @param {Element} parent
 * @param {Node[]} fresh
 */
export function keepBusy(parent, fresh) {
  for (const control of parent.querySelectorAll('[aria-busy][data-key]')) {
    const selector = `[data-key="${control.getAttribute('data-key')}"]`;
    const marked = copies.get(control);
    for (const node of fresh) {
      const copy = node instanceof Element && (node.matches(selector) ? node : node.querySelector(selector));
      if (marked && copy && copy !== control) mark(copy, marked);
    }
  }
}
