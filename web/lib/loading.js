/** Loading a part of the page on demand. Every `import()` goes through here, so that no part lacks its texts or styles. */

import { h } from './dom.js';
import { showError } from './errors.js';
import { fetchJson, fileUrl } from './files.js';
import { loadTexts } from './i18n.js';
import { loadStyles } from './styles.js';
import { markIncomplete, reloadIfOutdated, serverBuild } from './upgrade.js';

/** A part could not be loaded. That is no fault of the page: the server may be restarting. */
export class NotLoaded extends Error {}

/**
 * Gives a module once the texts and styles that it and its imports declared are there. If they can't be loaded
 * because the server has been upgraded, the page reloads.
 * @template Module
 * @param {Promise<Module>} importing
 * @returns {Promise<Module>}
 */
export async function loaded(importing) {
  try {
    const module = await importing;
    await Promise.all([loadTexts(), loadStyles()]);
    return module;
  } catch (error) {
    // While the page reloads, its caller must not report a failure.
    if (reloadIfOutdated(await serverBuild())) await new Promise(() => {});
    markIncomplete();
    throw new NotLoaded('a part of the page did not load', { cause: error });
  }
}

/**
 * Like `loaded`, but it passes the module to `use`, and shows a failure to load.
 * @template Module
 * @param {Promise<Module>} importing
 * @param {(module: Module) => unknown} use
 */
export const whenLoaded = (importing, use) => loaded(importing).then(use, showError);

/**
 * Fetches all of a part's modules at once. `import()` alone would find them one level of imports at a time.
 * @param {string} part a key of `preloads.json`
 */
export async function preload(part) {
  /** @type {Record<string, string[]>} */
  const modules = await fetchJson('preloads.json').catch(() => ({}));
  const named = new Set([...document.querySelectorAll('link')].map(({ href }) => href));
  for (const href of (modules[part] ?? []).map(fileUrl)) {
    const link = h('link', { rel: 'modulepreload', href });
    if (!named.has(href)) document.head.append(link);
    // Safari before 17 ignores the link, so the file is put in its cache.
    if (!link.relList.supports('modulepreload')) fetch(href).catch(() => {});
  }
}
