/** Who is in the call, with a button to silence each, and the way to listen without a microphone. */

import { h } from '../../lib/dom.js';
import { t } from '../../lib/i18n.js';
import { button, captioned, list, nameText, note, row } from '../../lib/widgets.js';
import { callLink } from '../../ui/call-link.js';
import { liveDialog } from '../../ui/live-dialog.js';
import { focusMute } from './controls.js';
import { inSeatOrder, namesOf, nobodyText, peerState, seatsOf } from './names.js';

/** @import { Room } from '../../net/room/room.js' */
/** @import { Call } from './call.js' */
/** @import { Peer } from './peer.js' */

/**
 * @param {Room} room
 * @param {import('./stay.js').Stay} stay
 */
export function openCall(room, { call, leave, signal }) {
  const { microphone } = call;
  function listen() {
    microphone.turnOff();
    // The pressed button goes, and Unmute is the way back.
    focusMute();
  }
  liveDialog(room, t('voice.title'), ({ table }) => {
    if (signal.aborted) return undefined;
    const people = inSeatOrder(room, call).map((peer) => personLine(room, call, peer));
    return [
      h('p', { role: 'status' }, t(`voice.microphone.${microphone.status}`)),
      people.length > 0 ? list(people, 'call-people') : h('p', null, nobodyText(call)),
      row(
        microphone.state !== 'off' && button('listen', t('voice.listen'), listen),
        button('leave', t('voice.leave'), leave, 'danger'),
        callLink(table, 'button'),
      ),
      note(t('voice.privacy')),
    ];
  });
}

/** @param {Room} room @param {Call} call @param {Peer} peer */
function personLine(room, call, peer) {
  const [name, isSilenced] = [namesOf(room, peer), call.isSilenced(peer)];
  const label = t(isSilenced ? 'voice.hear' : 'voice.silence');
  const silence = button(`silence-${peer.caller.id}`, label, () => call.silence(peer, !isSilenced));
  silence.setAttribute('aria-label', `${label}: ${name}`);
  return h('div', { 'data-seat': seatsOf(room, peer)[0] }, captioned(nameText(name), peerState(call, peer)), silence);
}
