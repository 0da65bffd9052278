/** A sheet's link. It holds the whole sheet after the `#`, so no server keeps it and it works on any of them. */

import { fromBase64Url, toBase64Url } from '../lib/base64url.js';

/** @import { Sheet } from '../protocol.js' */

/** The teams depend on who comes, so they are left out. @param {Sheet} rules */
export function sheetPath(rules) {
  const bytes = new TextEncoder().encode(JSON.stringify({ ...rules, teams: undefined }));
  return `/rules#${toBase64Url(bytes)}`;
}

/**
 * What a link holds, unchecked; nothing if it is damaged. It may stand in the middle of a message.
 * @param {string} text
 * @returns {Sheet | undefined}
 */
export function sheetIn(text) {
  try {
    const bytes = fromBase64Url(text.match(/#([\w-]+)/)?.[1] ?? '');
    const sheet = JSON.parse(new TextDecoder().decode(bytes));
    return sheet?.constructor === Object ? sheet : undefined;
  } catch {
    return undefined;
  }
}
