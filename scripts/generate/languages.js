/** Reads `web/lang/`. */

import { readdirSync, readFileSync } from 'node:fs';

const LANG = new URL('../../web/lang/', import.meta.url);

/** @param {URL} folder */
const namesIn = (folder) => readdirSync(folder).filter((name) => !name.startsWith('.'));

/** English first. */
export const languageCodes = () => [...new Set(['en', ...namesIn(LANG)])];

/** @param {string} code */
export const filesOf = (code) => namesIn(new URL(code, LANG));

/**
 * @param {string} code
 * @param {string[]} [files]
 * @returns {Record<string, string>}
 */
export function textsOf(code, files = filesOf(code)) {
  /** @param {string} file */
  function read(file) {
    try {
      return JSON.parse(new TextDecoder().decode(readFileSync(new URL(`${code}/${file}`, LANG))));
    } catch (cause) {
      throw new Error(`web/lang/${code}/${file} can't be read`, { cause });
    }
  }
  return Object.assign({}, ...files.map(read));
}
