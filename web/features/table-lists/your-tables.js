import { h } from '../../lib/dom.js';
import { t } from '../../lib/i18n.js';
import { whenLoaded } from '../../lib/loading.js';
import { panel } from '../../lib/widgets.js';
import { savedSeats, syncSeats } from '../../net/seats.js';

/**
 * The panel "Your tables", hidden if there are none. It resolves once the panel has its height: with the server's
 * answers, or with a line for each saved table if they are late. A first visit doesn't load the list's code.
 * @param {Promise<unknown>} late resolves when the page can wait no longer
 * @param {AbortSignal} signal
 */
export async function yourTables(late, signal) {
  const list = h('div', { class: 'stack' });
  const element = panel(t('home.yours'), list);
  element.classList.add('your-tables');
  element.hidden = true;
  async function fill() {
    if (savedSeats().length === 0) await syncSeats();
    if (savedSeats().length === 0) return;
    await whenLoaded(import('./your-list.js'), ({ showYourList }) => showYourList(element, list, signal));
  }
  const answered = fill();
  await Promise.race([answered, late]);
  return { element, answered };
}
