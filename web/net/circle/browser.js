/** How this browser describes itself to a circle. */

import { load, save } from '../../lib/storage.js';

/** The first that the browser's description of itself matches. An iPad calls itself a Mac. */
const SYSTEMS = { iPhone: /iPhone/, iPad: /iPad/, Android: /Android/, Windows: /Windows/, Mac: /Mac/, Linux: /X11/ };
const BROWSERS = {
  Edge: /Edg/,
  Samsung: /Samsung/,
  Firefox: /Firefox|FxiOS/,
  Chrome: /Chrome|CriOS/,
  Safari: /Safari/,
};
const SECRET_BYTES = 24;

/** What this device is called in a member's list of devices, such as "iPad, Safari". */
export function deviceLabel() {
  const [system, browser] = [SYSTEMS, BROWSERS].map(
    (known) => Object.entries(known).find(([, pattern]) => pattern.test(navigator.userAgent))?.[0],
  );
  return [system === 'Mac' && navigator.maxTouchPoints > 1 ? 'iPad' : system, browser].filter(Boolean).join(', ');
}

/** The same for everyone who uses this browser, so that signing out a lost tablet signs them all out. */
export function browserSecret() {
  const saved = load('browser', '');
  if (saved.length === 2 * SECRET_BYTES) return saved;
  const bytes = crypto.getRandomValues(new Uint8Array(SECRET_BYTES));
  const secret = [...bytes].map((byte) => byte.toString(16).padStart(2, '0')).join('');
  save('browser', secret);
  return secret;
}
