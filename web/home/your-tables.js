import { h } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { whenLoaded } from '../lib/navigation.js';
import { panel } from '../lib/widgets.js';
import { savedSeats, syncSeats } from '../net/seats.js';

/** How long the page waits for the server, so that the list needn't push it down later. */
const WAIT_MS = 1500;

/**
 * The panel "Your tables", hidden if there are none. It resolves once the panel has its height: with the server's
 * answers, or with a line for each saved table if they are late. A first visit doesn't load the list's code.
 * @param {AbortSignal} signal
 */
export async function yourTables(signal) {
  const list = h('div', { class: 'stack' });
  const element = panel(t('home.yours'), list);
  element.classList.add('your-tables');
  element.hidden = true;
  async function fill() {
    if (savedSeats().length === 0) await syncSeats();
    if (savedSeats().length === 0) return;
    await whenLoaded(import('./your-list.js'), ({ showYourList }) => showYourList(element, list, signal));
  }
  await Promise.race([fill(), new Promise((resolve) => setTimeout(resolve, WAIT_MS))]);
  return element;
}
