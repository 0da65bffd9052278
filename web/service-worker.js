/** Shows notifications, and a page of our own when there is no connection. It caches no file, so none goes stale. */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/**
 * @typedef {object} Message
 * @property {string} id the same for the same occasion
 * @property {string} title
 * @property {string} language
 * @property {string} path what a tap opens
 */

/** The server puts `offline.html` here. */
const OFFLINE_PAGE = '{{offline_page}}';
/** Each window's address, by its id. A worker's own memory is lost whenever the browser stops it. */
const ADDRESSES = 'addresses';

const offline = () => new Response(OFFLINE_PAGE, { status: 503, headers: { 'content-type': 'text/html' } });

const allWindows = () => worker.clients.matchAll({ type: 'window', includeUncontrolled: true });

/** @param {Message} message */
async function show({ id, title, language, path }) {
  const shown = await worker.registration.getNotifications();
  const older = shown.filter(({ tag }) => tag === path);
  // A page in the background may have shown this turn before it lost its socket.
  const isRepeat = older.some(({ data }) => data.id === id);
  // Other browsers replace a notification that has the same tag, but Safari keeps both.
  for (const notification of older) notification.close();
  const pictures = { icon: '/icons/192.png', badge: '/icons/badge.png' };
  const alert = isRepeat ? { silent: true } : { renotify: true };
  const options = { ...pictures, ...alert, lang: language, tag: path, data: { id, path } };
  await worker.registration.showNotification(title, options);
  await worker.navigator.setAppBadge?.(shown.length - older.length + 1);
}

/** @param {Client} client */
const keyOf = ({ id }) => new URL(`/windows/${id}`, location.origin).href;

/**
 * Notes where a window has gone, and forgets the windows that have closed.
 * @param {Client} client
 * @param {string} address
 */
async function noteAddress(client, address) {
  const addresses = await caches.open(ADDRESSES);
  await addresses.put(keyOf(client), new Response(address));
  const noted = await addresses.keys();
  const open = (await allWindows()).map(keyOf);
  await Promise.all(noted.filter(({ url }) => !open.includes(url)).map((key) => addresses.delete(key)));
}

/**
 * `client.url` is only where the window was loaded, and a frozen window can't be asked.
 * @param {Client} client
 */
async function addressOf(client) {
  const noted = await caches.match(keyOf(client)).catch(() => undefined);
  const { pathname, search } = new URL((await noted?.text()) ?? client.url, location.origin);
  return pathname + search;
}

/**
 * Uses a window that is at that table or circle, and not just watching it. Any other may be in the middle of a game,
 * and is left alone.
 * @param {string} path
 */
async function openPlace(path) {
  const place = new URL(path, location.origin).pathname;
  const windows = await allWindows();
  const there = windows[(await Promise.all(windows.map(addressOf))).indexOf(place)];
  await (there ? there.focus() : worker.clients.openWindow(path));
}

worker.addEventListener('install', () => worker.skipWaiting());
worker.addEventListener('fetch', (event) => {
  const { mode, url } = event.request;
  const isPage = mode === 'navigate' && !new URL(url).pathname.startsWith('/api/');
  if (isPage) event.respondWith(fetch(event.request).catch(offline));
});
worker.addEventListener('push', (event) => event.waitUntil(show(event.data?.json())));
worker.addEventListener('message', (event) => {
  const { data, source } = event;
  event.waitUntil('address' in data ? noteAddress(/** @type {Client} */ (source), data.address) : show(data));
});
worker.addEventListener('notificationclick', (event) => {
  event.notification.close();
  event.waitUntil(openPlace(event.notification.data.path));
});
