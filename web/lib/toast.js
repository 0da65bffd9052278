import { h } from './dom.js';

const MOST_SHOWN = 2;
const LEAST_MS = 4000;
const MS_PER_CHARACTER = 60;

/**
 * Shows a passing message, which a screen reader speaks too. It takes no taps.
 * @param {string | Node} message
 */
export function toast(message) {
  const note = h('p', { class: 'toast' }, message);
  const text = note.textContent ?? '';
  const shelf = dialogShelf() ?? document.getElementById('toasts');
  if (!shelf || shelf.lastChild?.textContent === text) return;
  shelf.append(note);
  if (shelf.children.length > MOST_SHOWN) shelf.firstChild?.remove();
  setTimeout(() => note.remove(), LEAST_MS + MS_PER_CHARACTER * text.length);
}

/** A modal dialog hides the page's own shelf from eyes and screen readers alike. */
const dialogShelf = () => [...document.querySelectorAll('dialog[open] > .toasts')].pop();
