import { openDialog } from '../lib/dialog.js';
import { h, loadStyle } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { api } from '../net/api.js';
import { createReplay } from './replay.js';

const STYLES = ['../table/cards.css', '../table/board/board.css', 'replay.css'];

/**
 * Opens a finished game over the whole screen, seen from the viewer's side of the board.
 * @param {import('../room/room.js').Room} room
 * @param {number} game counted from 1
 */
export async function openReplay({ code, token, view }, game) {
  const [record] = await Promise.all([
    api(`tables/${code}/games/${game}`, { token }),
    ...STYLES.map((name) => loadStyle(new URL(name, import.meta.url))),
  ]);
  const root = h('div', { class: 'replay-root' });
  // An earlier game may have had fewer seats.
  const replay = createReplay(root, record, (view.you?.seat ?? 0) % record.size);
  const title = t('records.replay_of', { number: game });
  openDialog({ title, content: root, onClose: replay.destroy }).element.classList.add('whole-screen');
}
