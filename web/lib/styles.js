/** The style sheets that modules have asked for. */

import { h } from './dom.js';
import { once } from './once.js';

/** @type {Set<string>} */
const needed = new Set();

/** @type {(href: string) => Promise<unknown>} */
const loadStyle = once(
  (href) =>
    new Promise((onload, reject) => {
      const onerror = () => reject(new Error(`cannot load ${href}`));
      document.head.append(h('link', { rel: 'stylesheet', href, onload, onerror }));
    }),
);

/**
 * Declares a module's style sheets. `loaded` waits for them before it hands the module over.
 * @param {string} moduleUrl its `import.meta.url`
 * @param {...string} paths relative to it
 */
export function needStyles(moduleUrl, ...paths) {
  for (const path of paths) needed.add(new URL(path, moduleUrl).href);
}

/** Resolves once every declared style sheet applies. */
export const loadStyles = () => Promise.all([...needed].map(loadStyle));
