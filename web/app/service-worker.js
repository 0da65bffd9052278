/** Shows notifications, and a page of our own when there is no connection. It caches nothing, so nothing goes stale. */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/**
 * @typedef {object} Message
 * @property {string} id the same for the same occasion
 * @property {string} title
 * @property {string} language
 * @property {string} path what a tap opens
 */

const OFFLINE_PAGE = `<!doctype html><html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1"><title>Pegs and Jokers</title>
<link rel="icon" href="data:,"><style>
body { max-width: 30rem; margin: auto; padding: 1rem; background: #f1e6d0; color: #33241a; font: 1.2rem/1.5 system-ui }
h1, h2 { margin: 2rem 0 0; font: bold 1.6rem/1.2 Georgia, serif }
button { padding: .7em 1.4em; border: 0; border-radius: .6em; background: #1d6144; color: #fff; font: inherit }
</style><body ononline="location.reload()"><main><h1>No connection to the game</h1>
<p>This device is offline, or the game’s server is not answering. Your seats and games are kept.</p>
<button onclick="location.reload()">Try again</button><section lang="az"><h2>Oyunla bağlantı yoxdur</h2>
<p>Bu cihaz şəbəkəyə qoşulmayıb və ya oyunun serveri cavab vermir. Yerləriniz və oyunlarınız saxlanılır.</p>
<button onclick="location.reload()">Yenidən cəhd et</button></section></main>`;

const offline = () => new Response(OFFLINE_PAGE, { status: 503, headers: { 'content-type': 'text/html' } });

/** @param {Message} message */
async function show({ id, title, language, path }) {
  const shown = await worker.registration.getNotifications();
  const others = shown.filter(({ tag }) => tag !== path);
  // A page in the background may have shown this turn before it lost its socket.
  const renotify = !shown.some(({ tag, data }) => tag === path && data.id === id);
  const pictures = { icon: '/icons/192.png', badge: '/icons/badge.png' };
  const options = { ...pictures, lang: language, tag: path, renotify, data: { id, path } };
  await worker.registration.showNotification(title, options);
  await worker.navigator.setAppBadge?.(others.length + 1);
}

/**
 * Uses a window that is at that table or circle. Any other may be in the middle of a game, and is left alone.
 * @param {string} path
 */
async function openPlace(path) {
  const place = new URL(path, location.origin).pathname;
  const windows = await worker.clients.matchAll({ type: 'window', includeUncontrolled: true });
  const there = windows.find(({ url }) => new URL(url).pathname === place && !new URL(url).search);
  await (there ? there.focus() : worker.clients.openWindow(path));
}

worker.addEventListener('install', () => worker.skipWaiting());
worker.addEventListener('fetch', (event) => {
  const { mode, url } = event.request;
  const isPage = mode === 'navigate' && !new URL(url).pathname.startsWith('/api/');
  if (isPage) event.respondWith(fetch(event.request).catch(offline));
});
worker.addEventListener('push', (event) => event.waitUntil(show(event.data?.json())));
worker.addEventListener('message', (event) => event.waitUntil(show(event.data)));
worker.addEventListener('notificationclick', (event) => {
  event.notification.close();
  event.waitUntil(openPlace(event.notification.data.path));
});
