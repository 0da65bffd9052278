/** The page's side of the service worker. The rest of this feature loads only where notifications are turned on. */

import { loaded } from '../../lib/loading.js';
import { load } from '../../lib/storage.js';

/**
 * Fails where there are no service workers, as on plain HTTP. The query makes a browser replace, before this resolves,
 * a worker from a release that would show any message from the page as a notification.
 */
export const registerWorker = async () => navigator.serviceWorker.register('/service-worker.js?2');

/** Tells the worker this window's address. By itself it knows only the address at which the window was loaded. */
export async function reportAddress() {
  const registration = await registerWorker().catch(() => undefined);
  const newest = registration?.installing ?? registration?.waiting ?? registration?.active;
  newest?.postMessage({ address: location.pathname + location.search });
}

/** @param {(push: typeof import('./push.js')) => unknown} use its failure is tried again on the next visit */
export function ifNotifying(use) {
  if (!load('notifications', false)) return;
  loaded(import('./push.js'))
    .then(use)
    .catch(() => {});
}
