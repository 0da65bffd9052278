/** Builds elements. A string child always becomes text, so what people type is never markup. */

import { keepBusy, pressOnce } from './busy.js';

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | (Leaf | Leaf[])[]} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/** @type {WeakSet<Node>} */
const listening = new WeakSet();

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes | null} [attributes] functions named `on…` are listeners; `false` leaves one out.
 *   A button is busy for as long as a promise that its `onclick` returns
 * @param {...Child} children
 */
export function h(tag, attributes, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes | null} [attributes]
 * @param {...Child} children
 */
export function svg(tag, attributes, ...children) {
  return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes | null | undefined} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (typeof value === 'function') {
      const isPress = name === 'onclick' && element.localName === 'button';
      element.addEventListener(name.slice(2), isPress ? (event) => pressOnce(element, () => value(event)) : value);
      listening.add(element);
    } else if (value === true) element.setAttribute(name, name.startsWith('aria-') ? 'true' : '');
    else if (isPresent(value)) element.setAttribute(name, String(value));
  }
  element.append(...nodes(children));
  return element;
}

/** @param {unknown} value */
const isPresent = (value) => value !== false && value !== null && value !== undefined;

/** @param {Child[]} children */
const nodes = (children) =>
  children
    .flat(2)
    .filter(isPresent)
    .map((child) => (child instanceof Node ? child : new Text(String(child))));

/**
 * Replaces an element's children, and keeps the focus on the control with the same `data-key`.
 * Equal nodes are left alone, so that an update can't swallow a tap or half-typed text: their
 * listeners must not depend on anything that their markup doesn't show.
 * @param {Element} element
 * @param {...Child} children
 */
export function redraw(element, ...children) {
  const focused = document.activeElement;
  const key = element.contains(focused) && focused?.getAttribute('data-key');
  const fresh = nodes(children);
  keepBusy(element, fresh);
  patch(element, fresh);
  const successor = key && !focused?.isConnected && element.querySelector(`[data-key="${key}"]`);
  if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
}

/**
 * @param {Node} parent
 * @param {Node[]} fresh
 */
function patch(parent, fresh) {
  const old = [...parent.childNodes];
  if (fresh.some((node) => parent.contains(node))) return /** @type {Element} */ (parent).replaceChildren(...fresh);
  for (const extra of old.splice(fresh.length)) extra.remove();
  fresh.forEach((node, i) => {
    if (!old[i]) parent.appendChild(node);
    else if (node.isEqualNode(old[i])) return;
    else if (!listening.has(node) && node.cloneNode().isEqualNode(old[i].cloneNode()))
      patch(old[i], [...node.childNodes]);
    else old[i].replaceWith(node);
  });
}

export const toggleFullScreen = () =>
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
