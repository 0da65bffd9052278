import { openDialog } from '../lib/dialog.js';
import { h, loadStyle, redraw } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { button } from '../lib/widgets.js';
import { api } from '../net/api.js';
import { createReplay } from './replay.js';

const STYLES = ['../table/cards.css', '../table/board/board.css', 'chart.css', 'replay.css'];

/**
 * Opens a finished game over the whole screen.
 * @param {{code: string, game: number, token?: string, seat?: number, number?: number}} wish
 *   `seat` is the viewer's side of the board, and `number` what the title calls the game
 */
export async function showReplay({ code, game, token, seat = 0, number = game }) {
  const [record] = await Promise.all([
    api(`tables/${code}/games/${game}`, { token }),
    ...STYLES.map((name) => loadStyle(new URL(name, import.meta.url))),
  ]);
  const root = h('div', { class: 'replay-root' });
  const news = h('div', { class: 'replay-news', role: 'alert' });
  // An earlier game may have had fewer seats.
  const replay = createReplay(root, record, seat % record.size);
  const open = new AbortController();
  const onClose = () => {
    open.abort();
    replay.destroy();
  };
  const dialog = openDialog({ title: t('records.replay_of', { number }), content: [news, root], onClose });
  dialog.element.classList.add('whole-screen');
  return { dialog, news, open };
}

/**
 * Opens one of this table's games.
 * @param {import('../room/room.js').Room} room
 * @param {number} game counted from 1
 */
export async function openReplay(room, game) {
  const { code, token, view } = room;
  const gamesAtFirst = view.table.games;
  const { dialog, news, open } = await showReplay({ code, game, token, seat: view.you?.seats[0] });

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
