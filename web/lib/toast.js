/** Passing messages. They show one at a time, but a screen reader is given each as it comes. */

import { h } from './dom.js';
import { needStyles } from './styles.js';

needStyles(import.meta.url, 'toast.css');

/** A message shows for less long while another waits. */
const [ALONE_MS, HURRIED_MS, MS_PER_CHARACTER] = [4000, 1000, 50];
/** How long a message that is never shown stays for a screen reader. */
const SPOKEN_MS = 3000;
const MOST_WAITING = 10;

/** @typedef {{note: HTMLElement, text: string, subject?: string, isHurried?: boolean}} Message */

/** @type {Message[]} the first is on show */
let queue = [];
let timer = 0;

/**
 * Answers something that was done at this device, or says what went wrong. It is always shown.
 * @param {string | Node} message
 */
export const toast = (message) => post(message);

/**
 * Tells what others have done. It gives way to a `toast`, to later news of its subject, and while it waits to any news.
 * @param {string | Node} message
 * @param {string} subject
 */
export const news = (message, subject) => post(message, subject);

/**
 * @param {string | Node} message
 * @param {string} [subject]
 */
function post(message, subject) {
  const note = h('p', { class: 'visually-hidden' }, message);
  const text = note.textContent ?? '';
  if (queue.length > MOST_WAITING || queue.some((each) => each.text === text && each.note.parentNode)) return;
  shelf()?.append(note);
  const isStale = (/** @type {Message} */ old, /** @type {number} */ place) =>
    old.subject !== undefined && (place > 0 || subject === undefined || subject === old.subject);
  for (const stale of queue.filter(isStale)) {
    stale.note.className = 'visually-hidden';
    setTimeout(() => stale.note.remove(), SPOKEN_MS);
  }
  queue = [...queue.filter((old, place) => !isStale(old, place)), { note, text, subject }];
  showFirst();
}

function showFirst() {
  // A name that the operator has hidden takes its messages with it.
  queue = queue.filter(({ note }) => note.parentNode);
  const [first, second] = queue;
  if (!first || first.isHurried) return;
  if (first.note.parentNode !== shelf()) shelf()?.append(first.note);
  first.note.className = 'toast';
  first.isHurried = second !== undefined;
  clearTimeout(timer);
  timer = setTimeout(
    () => {
      first.note.remove();
      showFirst();
    },
    (second ? HURRIED_MS : ALONE_MS) + MS_PER_CHARACTER * first.text.length,
  );
}

/** A modal dialog hides the page's own shelf from eyes and screen readers alike. */
function shelf() {
  const element = [...document.querySelectorAll('#toasts, dialog[open] > .toasts')].pop();
  // Or each message would be spoken with all those before it.
  element?.setAttribute('aria-atomic', 'false');
  element?.closest('dialog')?.addEventListener('close', leaveDialog);
  return element;
}

/** A dialog often closes just as its command is refused, and must not take the reason with it. */
function leaveDialog() {
  for (const { note } of queue) if (note.closest('dialog:not([open])')) shelf()?.append(note);
}
