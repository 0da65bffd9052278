/** The page as an app on a home screen. */

import { navigate } from '../../lib/navigation.js';
import { savedMemberships, savedSeats, syncSeats } from '../../net/seats.js';

/** An app on iOS may start with none of the browser's storage, so the manifest is told where it was added. */
export function pointManifestHere() {
  document.querySelector('link[rel=manifest]')?.setAttribute('href', `/manifest.webmanifest?at=${location.pathname}`);
}

/**
 * Where the app starts: at the latest circle, or else at the list of seats, or else where it was added.
 * @param {string} addedAt
 */
export async function openApp(addedAt) {
  if (savedMemberships().length === 0) await syncSeats();
  const circle = savedMemberships().find(({ missing }) => !missing);
  const isNew = savedSeats().length === 0 && /^\/[tc]\/\w+$/.test(addedAt);
  navigate(circle ? `/c/${circle.code}` : isNew ? addedAt : '/', {}, 'replaceState');
}
