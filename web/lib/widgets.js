import { h, svg } from './dom.js';

/** @import { Child } from './dom.js' */

/**
 * @param {string} key names it among its neighbours, so that a redraw keeps the focus on it
 * @param {Child} label
 * @param {(event: Event) => unknown} onclick
 * @param {string} [look] further classes
 */
export const button = (key, label, onclick, look = '') =>
  h('button', { type: 'button', class: `button ${look}`, 'data-key': key, onclick }, label);

/** @param {...Child} children */
export const row = (...children) => h('div', { class: 'row' }, ...children);

/** @param {Child} text */
export const note = (text) => h('p', { class: 'remark' }, text);

/**
 * A name, kept from reordering the text around it if it is written right to left.
 * @param {string} name
 */
export const nameText = (name) => h('bdi', null, name);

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
 * One of several. It shows `value` until it is drawn again, so it never shows what the server refused.
 * @template Value
 * @param {object} choice
 * @param {string} choice.key
 * @param {string} choice.title
 * @param {readonly Value[]} choice.values
 * @param {Value | undefined} choice.value
 * @param {(value: Value) => Child} choice.label
 * @param {(value: Value) => unknown} choice.choose
 * @param {string} [choice.look]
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
