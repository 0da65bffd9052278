/** Finished games: their review, their replay, their fair-deal check and their download. */

import { openDialog } from '../lib/dialog.js';
import { h } from '../lib/dom.js';
import { showError } from '../lib/errors.js';
import { t } from '../lib/i18n.js';
import { whenLoaded } from '../lib/navigation.js';
import { button, row } from '../lib/widgets.js';

/** @import { Room } from './room.js' */

/**
 * @param {Room} room
 * @param {number} game counted from 1
 */
export const recordButtons = (room, game) => [
  button(`review-${game}`, t('records.review'), () =>
    whenLoaded(import('../review/review.js'), ({ openReview }) => openReview(room, game).catch(showError)),
  ),
  button(`replay-${game}`, t('records.replay'), () =>
    whenLoaded(import('../replay/dialog.js'), ({ openReplay }) => openReplay(room, game).catch(showError)),
  ),
  button(`deal-${game}`, t('menu.fair_deal'), () =>
    whenLoaded(import('./fair-deal.js'), ({ openFairDealOf }) => openFairDealOf(room, game).catch(showError)),
  ),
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
