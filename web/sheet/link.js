/** A sheet's link. It holds the whole sheet after the `#`, so no server keeps it and it works on any of them. */

/** @import { Sheet } from '../protocol.js' */

/** The teams depend on who comes, so they are left out. @param {Sheet} rules */
export function sheetPath(rules) {
  const bytes = new TextEncoder().encode(JSON.stringify({ ...rules, teams: undefined }));
  const base64 = btoa(String.fromCharCode(...bytes));
  return `/rules#${base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')}`;
}

/**
 * What a link holds, unchecked; nothing if it is damaged. It may stand in the middle of a message.
 * @param {string} text
 * @returns {Sheet | undefined}
 */
export function sheetIn(text) {
  try {
    const base64 =
      text
        .match(/#([\w-]+)/)?.[1]
        .replaceAll('-', '+')
        .replaceAll('_', '/') ?? '';
    const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    const sheet = JSON.parse(new TextDecoder().decode(bytes));
    return sheet?.constructor === Object ? sheet : undefined;
  } catch {
    return undefined;
  }
}
