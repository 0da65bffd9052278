/** Finished games: their review, their replay, their fair-deal check and their download. */

import { openDialog } from '../../lib/dialog.js';
import { h } from '../../lib/dom.js';
import { needTexts, t } from '../../lib/i18n.js';
import { button, row } from '../../lib/widgets.js';
import { fileLink } from '../../ui/download.js';

/** @import { Room } from '../../net/room/room.js' */

needTexts('result');

/**
 * @param {Room} room
 * @param {number} game counted from 1
 */
export const recordButtons = (room, game) => [
  button(`review-${game}`, t('records.review'), () => room.open.review(game)),
  button(`replay-${game}`, t('records.replay'), () => room.open.replay(game)),
  button(`deal-${game}`, t('menu.fair_deal'), () => room.open.fairDeal(game)),
  recordLink(room.code, game),
];

/** @param {string} code @param {number} game */
function recordLink(code, game) {
  const name = `pegs-${code}-${game}.json`;
  return fileLink(t('records.download'), `tables/${code}/games/${game}`, name, { download: name });
}

/** @param {Room} room */
export function openRecords(room) {
  const { games, status } = room.view.table;
  const finished = status === 'playing' ? games - 1 : games;
  const line = (/** @type {number} */ number) => {
    const [review, replay, ...others] = recordButtons(room, number);
    for (const other of others) other.classList.add('quiet');
    return h('div', { class: 'stack' }, h('h3', null, t('records.game', { number })), row(review, replay, others));
  };
  openDialog({ title: t('menu.records'), content: Array.from({ length: finished }, (_, i) => line(finished - i)) });
}
