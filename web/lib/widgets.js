import { h, redraw, svg } from './dom.js';
import { t } from './i18n.js';

/** @import { Child } from './dom.js' */

/**
 * @param {string} key names it among its neighbours, so that a redraw keeps the focus on it
 * @param {Child} label
 * @param {(event: Event) => unknown} onclick if it returns a promise, the button is busy until that settles
 * @param {string} [look] further classes
 */
export const button = (key, label, onclick, look = '') =>
  h('button', { type: 'button', class: `button ${look}`, 'data-key': key, onclick }, label);

/** @param {...Child} children */
export const row = (...children) => h('div', { class: 'row' }, ...children);

/** @param {Child} text */
export const note = (text) => h('p', { class: 'remark' }, text);

/**
 * A name. The browser doesn't translate it, and if it is written right to left it doesn't reorder the text around it.
 * @param {string} name
 */
export const nameText = (name) => h('bdi', { translate: 'no' }, name);

/**
 * The text for `key`, with each placeholder filled in as a `nameText`.
 * @param {string} key
 * @param {Record<string, string>} names
 */
export function withNames(key, names) {
  const parts = t(key).split(/\{(\w+)\}/);
  return h('span', null, ...parts.map((part, i) => (i % 2 ? nameText(names[part]) : part)));
}

/** @param {string} path strokes in a box of 24 */
export const icon = (path) =>
  svg('svg', { class: 'icon', viewBox: '0 0 24 24', 'aria-hidden': true }, svg('path', { d: path }));

/**
 * @param {string} title
 * @param {...Child} children
 */
export const panel = (title, ...children) =>
  h('section', { class: 'panel', 'aria-label': title }, h('h2', null, title), ...children);

/**
 * A label with a smaller line under it.
 * @param {Child} title
 * @param {Child} caption
 */
export const captioned = (title, caption) => h('span', null, h('b', null, title), ' ', h('small', null, caption));

/**
 * A row of a menu. Put it in an element of class `items`.
 * @param {string} key
 * @param {string} iconPath as for `icon`
 * @param {Child} label
 * @param {(event: Event) => unknown} onclick
 */
export const listItem = (key, iconPath, label, onclick) =>
  button(key, [icon(iconPath), h('span', null, label)], onclick);

/**
 * Puts things one level down, behind a title. A redraw leaves it open if it was open.
 * @param {string} key names it on the whole page
 * @param {Child} title
 * @param {...Child} children
 */
export const fold = (key, title, ...children) =>
  h(
    'details',
    { class: 'fold', open: document.querySelector(`[open] > summary[data-key="${key}"]`) !== null },
    h('summary', { 'data-key': key }, title),
    h('div', { class: 'stack' }, ...children),
  );

/**
 * @template Value
 * @typedef {object} Choice
 * @property {string} key
 * @property {string} title
 * @property {readonly Value[]} values
 * @property {Value | undefined} value
 * @property {(value: Value) => Child} label
 * @property {(value: Value) => unknown} choose
 * @property {string} [look]
 */

/**
 * One of several. It shows `value` until it is drawn again, so it never shows what the server refused.
 * @template Value
 * @param {Choice<Value>} choice
 */
export function choices({ key, title, values, value, label, choose, look = '' }) {
  const option = (/** @type {Value} */ each) =>
    h(
      'button',
      {
        type: 'button',
        'data-key': `${key}-${each}`,
        'aria-pressed': String(each === value),
        onclick: () => choose(each),
      },
      label(each),
    );
  return h('fieldset', { class: `choices ${look}` }, h('legend', null, title), h('div', null, values.map(option)));
}

/**
 * A choice that is this device's alone, and so shows at once.
 * @template Value
 * @param {Choice<Value>} choice
 */
export function localChoices(choice) {
  const box = h('div');
  /** @param {Value} value */
  function choose(value) {
    choice.choose(value);
    redraw(box, choices({ ...choice, value, choose }));
  }
  box.append(choices({ ...choice, choose }));
  return box;
}

/**
 * A list whose items are the given contents.
 * @param {Child[]} items
 * @param {string} [look]
 */
export const list = (items, look = 'lines') =>
  h(
    'ul',
    { class: look },
    items.map((item) => h('li', null, item)),
  );
