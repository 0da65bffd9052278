/** Banners about a pause, and about people who are away: stand-ins and deputies. */

import { needTexts, t } from '../../lib/i18n.js';
import { whenLoaded } from '../../lib/loading.js';
import { navigate } from '../../lib/navigation.js';
import { amongStrangers } from '../../lib/table-kind.js';
import { button, withNames } from '../../lib/widgets.js';
import { firstSeat, holdsSeat, isShared, may, personAt, personName, playersHere } from '../../net/room/roles.js';
import { addressee, banner, commandButton, passiveBanner } from '../../ui/banner.js';

/** @import { View } from '../../protocol.js' */
/** @import { Person } from '../../net/room/people.js' */
/** @import { Room } from '../../net/room/room.js' */

needTexts('banners', 'seats');

/** @param {View} view */
const loggedNotices = ({ log }) => Object.values(log ?? {}).filter((event) => event.type === 'notice');

/** @param {Room} room */
export function pauseBanner(room) {
  const [player] = playersHere(room);
  if (!room.view.table.paused) return undefined;
  const pauses = loggedNotices(room.view).filter(({ kind }) => kind === 'paused');
  const name = pauses.at(-1)?.name;
  return banner(
    [name ? withNames('notice.paused', { name }) : t('reason.paused'), ' ', t('banner.paused')],
    player && commandButton(player, t('banner.resume'), { type: 'pause', on: false }),
  );
}

/**
 * Whether the log goes back to the deal, with no word of this person's stand-in since.
 * @param {View} view
 */
const stoodInAtDeal = (view) =>
  Object.values(view.log ?? {}).some(({ type }) => type === 'dealt') &&
  !loggedNotices(view).some(({ kind, seat }) => ['stand_in', 'timed_out'].includes(kind) && holdsSeat(view, seat));

/**
 * Makes a function that lists a banner for each person here for whom a bot plays.
 * @param {Room} room
 */
export function standInBanners(room) {
  /** @type {Map<string, 'asked' | 'answered'>} stand-ins left over from the game before, by game and member */
  const leftOver = new Map();

  /** @param {Person} person */
  function standInBanner(person) {
    const { table, you } = person.view;
    const seat = firstSeat(person);
    const key = `${table.games}-${you?.member}`;
    if (table.status !== 'playing' || !table.seats[seat].stand_in) {
      leftOver.delete(key);
      return undefined;
    }
    if (!leftOver.has(key) && stoodInAtDeal(person.view)) leftOver.set(key, 'asked');
    const back = (/** @type {string} */ label) => commandButton(person, label, { type: 'stand_in', seat, on: false });
    if (leftOver.get(key) !== 'asked')
      return banner([addressee(room, person), t('banner.stand_in')], back(t('banner.back')));
    const keepBot = () => {
      leftOver.set(key, 'answered');
      room.refresh();
      // A circle counts the game as theirs only if they have asked for the bot in this one.
      return person.attempt({ type: 'stand_in', seat, on: true });
    };
    return banner(
      [addressee(room, person), t('banner.left_over')],
      back(t('banner.left_over.play')),
      button(`keep-bot-${key}`, t('banner.left_over.bot'), keepBot, 'quiet'),
    );
  }

  return () => playersHere(room).map(standInBanner);
}

/**
 * The host may seat a stand-in as soon as the player on turn is offline, and anyone may after the wait.
 * @param {Room} room
 */
export function standInOffer(room) {
  const { table, game } = room.view;
  if (!game || table.status !== 'playing' || table.paused || amongStrangers(table)) return undefined;
  const { turn } = game;
  const mover = table.seats[turn];
  const others = playersHere(room).filter(({ view }) => !holdsSeat(view, turn));
  const host = others.find(({ view }) => may(view, 'manage'));
  const offline = !mover.connected && !table.presence_unknown;
  const person = host ?? others[0];
  if (!person || mover.stand_in || !(mover.absent || mover.idle || (host && offline))) return undefined;
  const name = personName(table, turn);
  const nudge = () => whenLoaded(import('./nudge.js'), (part) => part.nudge(room.code, person.token, name));
  return banner(
    withNames(offline ? 'banner.absent' : 'banner.idle', { name }),
    mover.absent && button(`nudge-${game.turn_id}`, t('banner.nudge'), nudge),
    commandButton(person, t('banner.absent.bot'), { type: 'stand_in', seat: turn, on: true }),
  );
}

/**
 * Makes a function that offers a player the deputy's role, or the host their own back.
 * @param {Room} room
 */
export function deputyBanner(room) {
  let declinedAt = '';
  return () => {
    const { table } = room.view;
    if (table.host === undefined || personAt(room, table.host)) return undefined;
    const name = personName(table, table.host);
    const take = (/** @type {Person} */ person, /** @type {string} */ label) =>
      commandButton(person, label, { type: 'make_host', seat: firstSeat(person) });
    const awayHost = personAt(room, table.away_host);
    if (awayHost) return banner(withNames('banner.deputy', { name }), take(awayHost, t('banner.deputy.end')));

    const player = room.people.find(({ view }) => may(view, 'take_over'));
    // The offer comes again whenever there is something new for a host to do.
    const occasion = [table.games, table.status, ...Object.keys(table.requests)].join('-');
    if (!player || !table.host_idle || declinedAt === occasion) return undefined;
    const decline = () => {
      declinedAt = occasion;
      room.refresh();
    };
    return banner(
      withNames('banner.host_idle', { name }),
      take(player, t('seat.claim')),
      button(`later-${occasion}`, t('banner.later'), decline, 'quiet'),
    );
  };
}

/**
 * Makes a function that names a seat that was opened from storage, until its player agrees or moves.
 * @param {Room} room
 */
export function notYouBanner(room) {
  let doubted = Boolean(room.assumed);
  const agree = () => {
    doubted = false;
    room.refresh();
  };
  room.watch((view, events) => {
    doubted &&= !events.some((event) => event.type !== 'notice' && 'seat' in event && holdsSeat(view, event.seat));
  });
  return () => {
    const { table, you } = room.view;
    if (!doubted || !you || isShared(room)) return undefined;
    return passiveBanner(
      withNames('banner.assumed', { name: personName(table, you.seat) }),
      button('not-you', t('banner.not_you'), () => navigate(`/t/${room.code}?join`), 'quiet'),
      button('thats-me', t('banner.thats_me'), agree),
    );
  };
}
