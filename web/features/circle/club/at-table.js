/** What a table of a round shows of its club night. */

import { t } from '../../../lib/i18n.js';
import { navigate } from '../../../lib/navigation.js';
import { button } from '../../../lib/widgets.js';
import { passiveBanner } from '../../../ui/banner.js';
import { placeText, timeLeft } from './words.js';

const LAST_MINUTES_MS = 5 * 60_000;

/**
 * Says where this is, and says so again when time runs short.
 * @param {import('../../../net/room/room.js').Room} room
 * @param {import('../evening.js').Around} around
 */
export function roundBanners(room, { outlooks, nameOf, dismiss, isDismissed }) {
  const who = outlooks.find(({ now }) => now.night?.table?.code === room.code);
  const { table, ends_at } = who?.now.night ?? {};
  if (!who || !table || room.view.table.status === 'finished') return [];
  const key = ends_at && ends_at - who.now.time < LAST_MINUTES_MS ? 'last-minutes' : 'place';
  const time = ends_at && ` ${timeLeft(ends_at, who.now.time)}`;
  return isDismissed(key) ? [] : [passiveBanner([placeText(table, who.member, nameOf), '.', time], dismiss(key))];
}

/** @param {string} code of the circle */
export const roundButtons = (code) => [button('club', t('club.back'), () => navigate(`/c/${code}`), 'primary large')];
