import { openDialog } from '../lib/dialog.js';
import { h, redraw } from '../lib/dom.js';
import { needTexts, t } from '../lib/i18n.js';
import { needStyles } from '../lib/styles.js';
import { button } from '../lib/widgets.js';

needStyles(import.meta.url, 'whole-screen.css');
needTexts('game', 'result');

/**
 * A dialog that fills the screen. The signal that it gives aborts when it closes.
 * @param {string} title
 * @param {HTMLElement} content
 */
export function openWholeScreen(title, content) {
  const news = h('div', { class: 'replay-news', role: 'alert' });
  const open = new AbortController();
  const { close, element } = openDialog({ title, content: [news, content], onClose: () => open.abort() });
  element.classList.add('whole-screen');
  return { close, news, signal: open.signal };
}

/**
 * The dialog hides the table, so it says when the others there are waiting.
 * @param {ReturnType<typeof openWholeScreen>} screen
 * @param {import('../net/room/room.js').Room} room
 * @param {number} gamesAtFirst how many had been dealt when it was asked for
 */
export function tellOfTable({ close, news, signal }, room, gamesAtFirst) {
  room.watch(({ table, you }) => {
    const sentences = [
      table.games > gamesAtFirst && t('replay.next_game'),
      Boolean(you?.legal.length) && `${t('status.your_turn')}.`,
    ].filter(Boolean);
    const back = button('to-game', t('replay.to_game'), close, 'primary');
    redraw(news, sentences.length > 0 && [h('p', null, sentences.join(' ')), back]);
  }, signal);
}
