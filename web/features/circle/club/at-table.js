/** What a circle's tables show of its club night. */

import { listText, t } from '../../../lib/i18n.js';
import { navigate } from '../../../lib/navigation.js';
import { button, nameText } from '../../../lib/widgets.js';
import { roundTableOf } from '../../../net/circle/following.js';
import { banner, passiveBanner } from '../../../ui/banner.js';
import { placeText, teamNames, timeLeft } from './words.js';

/** @import { Outlook } from '../../../net/circle/circle.js' */
/** @import { Room } from '../../../net/room/room.js' */
/** @import { Around } from '../evening.js' */

const LAST_MINUTES_MS = 5 * 60_000;

/**
 * On a shared device, says whom a banner speaks of.
 * @param {Around} around
 * @param {Outlook} who
 */
const about = ({ outlooks, nameOf }, who) => (outlooks.length > 1 ? [nameText(nameOf(who.member)), ': '] : []);

/**
 * At a table of a round: says where this is, and says so again when time runs short.
 * @param {Room} room
 * @param {Around} around
 */
export function roundBanners(room, around) {
  const people = around.outlooks.filter((who) => roundTableOf(who) === room.code);
  const { table, ends_at } = people[0]?.now.night ?? {};
  if (!table || room.view.table.status === 'finished') return [];
  const { time } = people[0].now;
  const key = ends_at && ends_at - time < LAST_MINUTES_MS ? 'last-minutes' : 'place';
  const places = people.flatMap((who) => [...about(around, who), placeText(table, who.member, around.nameOf), '. ']);
  return around.isDismissed(key)
    ? []
    : [passiveBanner([...places, ends_at && timeLeft(ends_at, time)], around.dismiss(key))];
}

/**
 * At any table: what the night has for someone here, which the page doesn't take them to by itself.
 * @param {Room} room
 * @param {Around} around
 */
export function nightBanners(room, around) {
  const isBusy = room.view.you && room.view.table.status === 'playing';
  return around.outlooks.flatMap((who) => {
    const [key, text] = news(room, who, around.nameOf) ?? [];
    if (!key || around.isDismissed(key) || (isBusy && key !== 'elsewhere')) return [];
    const go = button(`night-${who.member}`, t('club.title'), () => navigate(`/c/${around.code}`));
    return banner([...about(around, who), ...(text ?? [])], go, around.dismiss(key));
  });
}

/**
 * @param {Room} room
 * @param {Outlook} who
 * @param {Around['nameOf']} nameOf
 * @returns {[string, import('../../../lib/dom.js').Leaf[]] | undefined} a key for the news, and its words
 */
function news({ code, view }, who, nameOf) {
  const { status, checked_in, has_bye, table, round } = who.now.night ?? {};
  if (status !== 'open')
    return status && table?.code === code ? [status, [t(`club.status.${status}`), '.']] : undefined;
  if (table && !table.is_over) {
    const place = [placeText(table, who.member, nameOf), '. '];
    if (table.wooden) return [`wood-${round}`, [...place, t('club.table.wooden'), '.']];
    return table.code === code ? undefined : ['elsewhere', place];
  }
  if (table?.code === code && table.entered_by !== undefined && table.winner !== undefined)
    return ['entered', [t('circle.history.won'), ' ', listText(teamNames(table, table.winner, nameOf)), '.']];
  if (has_bye && view.you) return [`bye-${round}`, [t('club.own.bye')]];
  return checked_in || view.table.kind === 'round' ? undefined : ['open', [t('club.is_open')]];
}

/** @param {string} code of the circle */
export const roundButtons = (code) => [button('club', t('club.back'), () => navigate(`/c/${code}`), 'primary large')];
