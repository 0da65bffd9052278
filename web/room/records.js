/** Finished games: their download and their replay. */

import { openDialog } from '../lib/dialog.js';
import { h, loadStyle } from '../lib/dom.js';
import { showError } from '../lib/errors.js';
import { t } from '../lib/i18n.js';
import { whenLoaded } from '../lib/navigation.js';
import { button, row } from '../lib/widgets.js';
import { api } from '../net/api.js';

/** @import { Room } from './room.js' */

/**
 * @param {Room} room
 * @param {number} game
 */
async function openReplay({ code, token }, game) {
  const [record] = await Promise.all([
    api(`tables/${code}/games/${game}`, { token }),
    loadStyle(new URL('result.css', import.meta.url)),
  ]);
  await whenLoaded(import('../replay/replay.js'), async ({ mountReplay }) => {
    const root = h('div', { class: 'replay-root' });
    const { element } = openDialog({
      title: t('records.replay_of', { number: game }),
      content: root,
      onClose: async () => (await mounted).destroy(),
    });
    element.classList.add('whole-screen');
    const mounted = mountReplay(root, record);
    await mounted;
  });
}

/**
 * @param {Room} room
 * @param {number} game counted from 1
 */
export const recordButtons = (room, game) => [
  button(`replay-${game}`, t('records.replay'), () => openReplay(room, game).catch(showError)),
  h(
    'a',
    { class: 'button', href: `/api/tables/${room.code}/games/${game}`, download: `pegs-${room.code}-${game}.json` },
    t('records.download'),
  ),
];

/** @param {Room} room */
export function openRecords(room) {
  const { games, status } = room.view.table;
  const finished = status === 'playing' ? games - 1 : games;
  const line = (/** @type {number} */ number) =>
    row(h('h3', null, t('records.game', { number })), recordButtons(room, number));
  openDialog({ title: t('menu.records'), content: Array.from({ length: finished }, (_, i) => line(finished - i)) });
}
