/** Tells in passing what has happened at the table, other than moves. */

import { hasText, listText, needTexts, t } from '../../lib/i18n.js';
import { dropMentions, lostNames } from '../../lib/lost-names.js';
import { amongStrangers } from '../../lib/table-kind.js';
import { news, toast } from '../../lib/toast.js';
import { withNames } from '../../lib/widgets.js';
import { isNameAt, personAt } from '../../net/room/roles.js';
import { people } from '../../ui/seated-people.js';

/** @import { Event, TableView, View } from '../../protocol.js' */
/** @import { Room } from '../../net/room/room.js' */
/** @typedef {Event & {type: 'notice'}} Notice */

needTexts('banners');

/** These have a banner or a screen of their own. */
const SHOWN_ELSEWHERE = ['paused', 'asked', 'end_proposed', 'ended', 'take_back_asked'];
const REQUEST_IS_OVER = ['declined', 'withdrawn', 'request_lapsed'];

/** @type {(event: Event) => event is Notice} */
const isNotice = (event) => event.type === 'notice';

/** @param {Notice} notice */
const isAboutTakeBack = ({ kind }) => /^taken?_back/.test(kind);

/** @param {Notice} notice */
const sentence = ({ kind, name = '' }) => withNames(`notice.${kind}`, { name });

/**
 * @param {Room} room
 * @param {Notice} notice
 */
function isWorthTelling(room, { kind, seat = -1, name = '' }) {
  const { table } = room.view;
  if (SHOWN_ELSEWHERE.includes(kind) || !hasText(`notice.${kind}`)) return false;
  // A namesake who sits or still waits would take it for their own. And anyone can ask, under any name.
  if (REQUEST_IS_OVER.includes(kind)) return !isNameAt(table, name) && !room.featured;
  return kind !== 'joined' || !(personAt(room, seat) || table.seats[seat]?.kind === 'bot');
}

/**
 * The answer to a request for a take-back that ended while its asker was offline. A move that ends one is logged alone.
 * @param {View} view
 */
function missedAnswer({ log = {} }) {
  const last = Object.values(log).filter(isNotice).filter(isAboutTakeBack).at(-1);
  return last && last.kind !== 'take_back_asked' ? sentence(last) : t('banner.take_back.too_late');
}

/**
 * Says who has lost or gained a colour, because the teams or the size have changed.
 * @param {TableView} before
 * @param {TableView} after
 */
function tellOfColours(before, after) {
  if (before.teams === after.teams && before.size === after.size) return;
  const held = (/** @type {TableView} */ { seats }, /** @type {number} */ id) =>
    Object.values(seats).filter(({ member }) => member === id).length;
  const change = (/** @type {number} */ id) => held(before, id) && Math.sign(held(after, id) - held(before, id));
  for (const [key, sign] of Object.entries({ 'banner.colours.lost': -1, 'banner.colours.gained': 1 })) {
    const names = people(after).flatMap(({ member, label }) => (change(member) === sign ? label : []));
    if (names.length > 0) toast(withNames(key, { names: listText(names) }));
  }
}

/** @param {Room} room */
export function announceNotices(room) {
  const lost = lostNames();
  let earlier = room.view.table;
  room.watch((view, events) => {
    const [before, { table }] = [earlier, view];
    earlier = table;
    const names = lost(view);
    if (names.length > 0) for (const shelf of document.querySelectorAll('.toasts')) dropMentions(shelf, names);
    // The waiting room says who comes and goes.
    if (amongStrangers(table) && !view.game) return;
    tellOfColours(before, table);

    const notices = events.filter(isNotice);
    const askedHere = personAt(room, before.take_back?.seat) !== undefined;
    for (const notice of notices.filter((each) => isWorthTelling(room, each))) {
      if (askedHere && isAboutTakeBack(notice)) toast(sentence(notice));
      else news(sentence(notice), notice.name ?? '');
    }
    if (askedHere && !table.take_back && table.status === 'playing' && !notices.some(isAboutTakeBack))
      toast(missedAnswer(view));
  });
}
