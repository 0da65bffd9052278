/** The page's own files. */

import { once } from './once.js';

/** @param {string} path below `web/` */
export const fileUrl = (path) => new URL(`../${path}`, import.meta.url).href;

/** @type {(path: string) => Promise<any>} */
export const fetchJson = once(async (path) => {
  const response = await fetch(fileUrl(path));
  if (!response.ok) throw new Error(`cannot load ${path}`);
  return response.json();
});
