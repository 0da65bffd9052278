/** This browser's subscription to Web Push, which the server holds once for each seat and membership. */

import { fromBase64Url } from '../../lib/base64url.js';
import { language, needTexts, t } from '../../lib/i18n.js';
import { load, save } from '../../lib/storage.js';
import { api } from '../../net/api.js';
import { savedMemberships, savedSeats } from '../../net/seats.js';

/** @import { Room } from '../../net/room/room.js' */

needTexts('notifications');

/** Older seats are subscribed when they are next opened. */
const SEATS_AT_ONCE = 10;

export const isOn = () => load('notifications', false) && window.Notification?.permission === 'granted';

/** @returns {Promise<string | undefined>} none if the server sends no notifications */
export const serverKey = async () => (await api('push')).key;

/** The browser's subscription, which is made anew if it has lapsed or is for another key. */
async function subscription() {
  const [key, { pushManager }] = await Promise.all([serverKey(), navigator.serviceWorker.ready]);
  if (!key) throw { code: 'not_allowed' };
  const bytes = fromBase64Url(key);
  const held = await pushManager.getSubscription();
  if (held && String(new Uint8Array(held.options.applicationServerKey ?? [])) === String(bytes)) return held;
  await held?.unsubscribe();
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: bytes });
}

/**
 * Fails only if every one is refused, since a saved seat may no longer count.
 * @param {{place: string, token?: string}[]} holders `place` is below `/api/`
 */
async function subscribe(holders) {
  const body = { ...(await subscription()).toJSON(), language: language() };
  const answers = holders.map(({ place, token }) => api(`${place}/subscriptions`, { body, token }));
  await Promise.allSettled(answers);
  await Promise.any(answers).catch(() => answers[0]);
}

const memberships = (/** @type {string | undefined} */ circle) =>
  savedMemberships(circle).flatMap(({ code, token, missing }) => (missing ? [] : { place: `circles/${code}`, token }));

export async function turnOn() {
  const seats = savedSeats().filter(({ missing }) => !missing);
  const latest = seats.slice(0, SEATS_AT_ONCE).map(({ code, token }) => ({ place: `tables/${code}`, token }));
  await subscribe([...latest, ...memberships(undefined)]);
  save('notifications', true);
}

export async function turnOff() {
  const held = await (await navigator.serviceWorker.ready).pushManager.getSubscription();
  if (held) await api('push/unsubscribe', { body: { endpoint: held.endpoint } });
  save('notifications', false);
  await held?.unsubscribe();
}

/**
 * Takes away this place's notifications whenever the page is looked at.
 * @param {AbortSignal} signal
 */
function clearWhenSeen(signal) {
  const place = location.pathname;
  async function clear() {
    if (document.hidden) return;
    const shown = await (await navigator.serviceWorker.ready).getNotifications();
    const seen = shown.filter(({ tag }) => tag.startsWith(place));
    seen.forEach((notification) => notification.close());
    await navigator.setAppBadge?.(shown.length - seen.length).catch(() => {});
  }
  document.addEventListener('visibilitychange', clear, { signal });
  clear();
}

/**
 * @param {string} code
 * @param {AbortSignal} signal
 */
export async function followCircle(code, signal) {
  if (!isOn()) return;
  clearWhenSeen(signal);
  await subscribe(memberships(code));
}

/**
 * Subscribes everyone at this device. While the page is out of sight but connected the server takes them to be
 * looking, so the page shows their turn itself.
 * @param {Room} room
 */
export async function followTable(room) {
  if (!isOn()) return;
  clearWhenSeen(room.signal);
  const subscribed = new Set();
  room.watch(() => {
    for (const { token } of room.people.filter(({ token }) => token && !subscribed.has(token))) {
      subscribed.add(token);
      subscribe([{ place: `tables/${room.code}`, token }]).catch(() => {});
    }
  });
  const { active } = await navigator.serviceWorker.ready;
  let lastTurn = -1;
  room.watch(({ table, game }) => {
    const isOurs = room.people.some(({ view }) => view.you?.legal.length && view.game?.turn_id === game?.turn_id);
    if (!game || !isOurs || table.seats[game.turn].stand_in || game.turn_id === lastTurn) return;
    lastTurn = game.turn_id;
    if (!document.hidden || !isOn()) return;
    const title = t('notification.turn', { name: table.seats[game.turn].name });
    const path = `/t/${room.code}?seat=${game.turn}`;
    active?.postMessage({ id: `turn-${game.turn_id}`, title, language: language(), path });
  });
}
