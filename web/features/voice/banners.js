/** The call's banners: the invitation, and a sentence for each thing that can go wrong. */

import { t } from '../../lib/i18n.js';
import { button, withNames } from '../../lib/widgets.js';
import { namesAt, seatsHere } from '../../net/room/roles.js';
import { banner, passiveBanner } from '../../ui/banner.js';
import { callLink } from '../../ui/call-link.js';
import { canSpeak } from './microphone.js';
import { namesOf } from './names.js';
import { hasAnswered, markAnswered } from './saved.js';

/** @import { Room } from '../../net/room/room.js' */

const MOST_NAMES = 3;

/**
 * The invitation. Once it has been answered, it doesn't show again that evening.
 * @param {Room} room
 * @param {(microphone: boolean) => void} join
 */
export function invitation(room, join) {
  const { table, you } = room.view;
  const callers = table.call ?? [];
  const isInCallElsewhere = seatsHere(room).some((seat) => callers.includes(seat));
  if (!you || callers.length === 0 || isInCallElsewhere || hasAnswered(room)) return [];
  const count = new Set(callers.map((seat) => table.seats[seat].member)).size;
  function decline() {
    markAnswered(room);
    room.refresh();
  }
  return [
    passiveBanner(
      count > MOST_NAMES
        ? t('voice.invitation_many', { count })
        : withNames('voice.invitation', { names: namesAt(table, callers) }),
      canSpeak() && button('call-join', t('voice.join'), () => join(true)),
      button('call-listen', t('voice.listen'), () => join(false), canSpeak() ? 'quiet' : ''),
      button('call-decline', t('voice.decline'), decline, 'quiet'),
    ),
  ];
}

/**
 * Says why the call ended. It is not a toast, because nobody was there to see one.
 * @param {() => void} join
 * @param {() => void} dismiss
 */
export const leftUntouched = (join, dismiss) =>
  passiveBanner(
    t('voice.ended.untouched'),
    button('call-join', t('voice.join'), join),
    button('call-left', t('voice.ok'), dismiss, 'quiet'),
  );

/**
 * Makes a function that lists what has gone wrong in a call.
 * @param {Room} room
 * @param {import('./stay.js').Stay} stay
 */
export function problems(room, { call, isUnattended }) {
  /** @type {WeakSet<object>} the unreachable peers that the player knows of */
  const known = new WeakSet();
  /** @param {string} key @param {() => void} forget */
  const dismiss = (key, forget) => button(`call-${key}`, t('voice.ok'), () => (forget(), room.refresh()), 'quiet');
  const otherWay = () => callLink(room.view.table, 'button');

  return () => {
    const { microphone, peers } = call;
    const unreachable = peers.filter((peer) => peer.isUnreachable && !known.has(peer));
    const found = [
      // Any tap answers this.
      isUnattended() && banner(t('voice.unattended'), button('call-stay', t('voice.stay'), room.refresh)),
      peers.some(({ isBlocked }) => isBlocked) &&
        banner(
          t('voice.blocked'),
          button('call-play', t('voice.play'), () => call.revive()),
        ),
      microphone.problem &&
        banner(
          t(`voice.problem.${microphone.problem}`),
          microphone.problem === 'insecure' && otherWay(),
          dismiss('problem', () => microphone.turnOff()),
        ),
      unreachable.length > 0 &&
        banner(
          withNames(`voice.unreachable.${call.hasRelay ? 'relayed' : 'direct'}`, {
            names: namesOf(room, ...unreachable),
          }),
          otherWay(),
          dismiss('unreachable', () => call.peers.forEach((peer) => peer.isUnreachable && known.add(peer))),
        ),
    ];
    return found.flatMap((each) => each || []);
  };
}
