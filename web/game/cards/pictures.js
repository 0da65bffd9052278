/**
 * The deck's pictures, which are drawn in `art/deck.svg`. That file is copied into the page: Firefox would not let
 * `<use>` fetch it under our Content-Security-Policy, and an `<image>` could not take a suit's colours.
 */
import { svg } from '../../lib/dom.js';
import { fileUrl } from '../../lib/files.js';
import { once } from '../../lib/once.js';

const addToPage = once(async (path) => {
  const response = await fetch(fileUrl(path));
  if (!response.ok) throw new Error(`cannot load ${path}`);
  document.body.append(new DOMParser().parseFromString(await response.text(), 'image/svg+xml').documentElement);
});

/**
 * A picture with its origin at this point of a card. It is empty until the file has loaded, so the card must be
 * readable without it. After a failure, the next picture tries again.
 * @param {string} name
 * @param {number} x
 * @param {number} y
 */
export function picture(name, x, y) {
  addToPage('art/deck.svg').catch(() => {});
  return svg('use', { href: `#deck-${name}`, transform: `translate(${x} ${y})scale(0.5)` });
}
