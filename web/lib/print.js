import { needStyles } from './styles.js';

needStyles(import.meta.url, 'print.css');

/**
 * Prints an element of class `printed` in place of the screen.
 * @param {HTMLElement} page
 */
export function printPage(page) {
  // A phone prints long after `print` has returned, so the page stays until the reader is back. Only paper shows it.
  document.querySelector('.printed')?.remove();
  document.body.append(page);
  document.body.classList.add('printing');
  const forget = () => document.body.classList.remove('printing');
  for (const type of ['pointerdown', 'keydown']) addEventListener(type, forget, { once: true, capture: true });
  print();
}
