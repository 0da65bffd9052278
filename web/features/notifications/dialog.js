/** The dialog that turns notifications on and off, or says what to do where they can't work. */

import { openDialog } from '../../lib/dialog.js';
import { h, redraw } from '../../lib/dom.js';
import { errorText, showError } from '../../lib/errors.js';
import { t } from '../../lib/i18n.js';
import { button, note } from '../../lib/widgets.js';
import * as push from './push.js';
import { registerWorker } from './worker.js';

const { isOn, serverKey, turnOff, turnOn } = push;

/** Only Apple's phones and tablets have both. It is true in the app on the home screen. */
const isInAppleApp = () =>
  navigator.maxTouchPoints > 0 && 'standalone' in navigator ? Boolean(navigator.standalone) : undefined;

/** @param {string | undefined} key the server's */
function obstacle(key) {
  if (!key) return 'server';
  if (!isSecureContext) return 'insecure';
  if (!('PushManager' in window && 'Notification' in window && 'serviceWorker' in navigator)) {
    return isInAppleApp() === undefined ? 'browser' : isInAppleApp() ? 'old_ios' : 'home_screen';
  }
  return window.Notification.permission === 'denied' ? 'blocked' : undefined;
}

/** @param {(part: typeof push) => Promise<unknown>} follow starts them for the screen that is open */
export const openNotifications = (follow) => serverKey().then((key) => showDialog(key, () => follow(push)), showError);

/**
 * @param {string | undefined} key
 * @param {() => Promise<unknown>} follow
 */
function showDialog(key, follow) {
  const [status, controls] = [h('p', { role: 'status' }), h('div', { class: 'stack' })];

  /** @param {string} [failure] */
  function draw(failure) {
    const cause = obstacle(key);
    status.textContent = failure ?? (cause ? t(`push.cannot.${cause}`) : t(isOn() ? 'push.is_on' : 'push.is_off'));
    const label = t(isOn() ? 'push.turn_off' : 'push.turn_on');
    redraw(controls, !cause && button('notify', label, () => (isOn() ? stop() : start()), isOn() ? '' : 'primary'));
  }

  async function start() {
    // Safari asks only in direct answer to a tap.
    if ((await window.Notification.requestPermission()) !== 'granted') return draw();
    try {
      await registerWorker();
      await turnOn();
    } catch (/** @type {any} */ error) {
      const isOurs = typeof error?.code === 'string' && error.code !== 'bad_request';
      return draw(isOurs ? errorText(error) : t('push.failed'));
    }
    draw();
    await follow().catch(showError);
  }

  const stop = () => turnOff().then(() => draw(), showError);

  draw();
  const install = obstacle(key) !== 'home_screen' && !matchMedia('(display-mode: standalone)').matches;
  const content = [h('p', null, t('push.about')), status, controls, install && note(t('push.install'))];
  openDialog({ title: t('menu.notifications'), content });
}
