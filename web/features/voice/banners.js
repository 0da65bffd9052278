/** The call's banners: the invitation, and a sentence for each thing that can go wrong. */

import { t } from '../../lib/i18n.js';
import { button, withNames } from '../../lib/widgets.js';
import { namesAt, seatsHere } from '../../net/room/roles.js';
import { banner, passiveBanner } from '../../ui/banner.js';
import { callLink } from '../../ui/call-link.js';
import { namesOf } from './names.js';
import { markInvited, wasInvited } from './saved.js';

/** @import { Room } from '../../net/room/room.js' */

/**
 * Makes a function that gives the invitation. It shows once in an evening, until it is answered or the call is over.
 * @param {Room} room
 * @param {(microphone: boolean) => void} join
 */
export function invitation(room, join) {
  let isShown = false;
  function decline() {
    isShown = false;
    room.refresh();
  }
  /** @param {boolean} isJoined */
  return (isJoined) => {
    const { table, you } = room.view;
    const callers = table.call ?? [];
    const isOutside = you && !isJoined && callers.length > 0 && !seatsHere(room).some((seat) => callers.includes(seat));
    if (!isOutside) isShown = false;
    else if (!wasInvited(room)) {
      markInvited(room);
      isShown = true;
    }
    if (!isShown) return [];
    return [
      passiveBanner(
        withNames('voice.invitation', { names: namesAt(table, callers) }),
        button('call-join', t('voice.join'), () => join(true)),
        button('call-listen', t('voice.listen'), () => join(false), 'quiet'),
        button('call-decline', t('voice.decline'), decline, 'quiet'),
      ),
    ];
  };
}

/**
 * Makes a function that lists what has gone wrong in a call.
 * @param {Room} room
 * @param {import('./call.js').Call} call
 */
export function problems(room, call) {
  /** @type {WeakSet<object>} the unreachable peers that the player knows of */
  const known = new WeakSet();
  /** @param {string} key @param {() => void} forget */
  const dismiss = (key, forget) => button(`call-${key}`, t('voice.ok'), () => (forget(), room.refresh()), 'quiet');
  const otherWay = () => callLink(room.view.table, 'button');

  return () => {
    const { microphone, peers } = call;
    const unreachable = peers.filter((peer) => peer.isUnreachable && !known.has(peer));
    const found = [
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
          withNames('voice.unreachable', { names: namesOf(room, ...unreachable) }),
          otherWay(),
          dismiss('unreachable', () => call.peers.forEach((peer) => peer.isUnreachable && known.add(peer))),
        ),
    ];
    return found.flatMap((each) => each || []);
  };
}
