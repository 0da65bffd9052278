import { openDialog } from '../lib/dialog.js';
import { h, loadStyle, redraw } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { button } from '../lib/widgets.js';
import { api } from '../net/api.js';
import { createReplay } from './replay.js';

const STYLES = ['../table/cards.css', '../table/board/board.css', 'chart.css', 'replay.css'];

/**
 * Opens a finished game over the whole screen, seen from the viewer's side of the board.
 * @param {import('../room/room.js').Room} room
 * @param {number} game counted from 1
 */
export async function openReplay(room, game) {
  const gamesAtFirst = room.view.table.games;
  const [record] = await Promise.all([
    api(`tables/${room.code}/games/${game}`, { token: room.token }),
    ...STYLES.map((name) => loadStyle(new URL(name, import.meta.url))),
  ]);
  const root = h('div', { class: 'replay-root' });
  const news = h('div', { class: 'replay-news', role: 'alert' });
  // An earlier game may have had fewer seats.
  const replay = createReplay(root, record, (room.view.you?.seats[0] ?? 0) % record.size);
  const open = new AbortController();
  const onClose = () => {
    open.abort();
    replay.destroy();
  };
  const dialog = openDialog({ title: t('records.replay_of', { number: game }), content: [news, root], onClose });
  dialog.element.classList.add('whole-screen');

  // The replay hides the table, where the others may be waiting.
  room.watch(({ table, you }) => {
    const sentences = [
      table.games > gamesAtFirst && t('replay.next_game'),
      Boolean(you?.legal.length) && `${t('status.your_turn')}.`,
    ].filter(Boolean);
    const back = button('to-game', t('replay.to_game'), dialog.close, 'primary');
    redraw(news, sentences.length > 0 && [h('p', null, sentences.join(' ')), back]);
  }, open.signal);
}
