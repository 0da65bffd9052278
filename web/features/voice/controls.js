/** What is always in sight during a call: the microphone's state, Mute, who is there, and the way out. */

import { h, redraw } from '../../lib/dom.js';
import { t } from '../../lib/i18n.js';
import { ICONS } from '../../lib/icons.js';
import { button, icon, nameText } from '../../lib/widgets.js';
import { namesOf, seatsOf } from './names.js';

/** @import { Room } from '../../net/room/room.js' */
/** @import { Microphone } from './microphone.js' */
/** @import { Stay } from './stay.js' */

const STRUCK_OUT = `${ICONS.microphone}M3 3l18 18`;

/** @param {Microphone} microphone */
function muteButton(microphone) {
  const isOn = microphone.isWanted;
  const label = [icon(isOn ? ICONS.microphone : STRUCK_OUT), h('span', null, t(isOn ? 'voice.mute' : 'voice.unmute'))];
  // It isn't busy while the browser asks, so that a question nobody sees can be taken back.
  const press = () => void (isOn ? microphone.mute() : microphone.turnOn());
  return button('call-mute', label, press, `call-mute ${isOn ? 'on' : 'off'}`);
}

/**
 * @param {Room} room
 * @param {HTMLElement} frame
 * @param {Stay} stay
 */
export function showControls(room, frame, { call, leave, signal }) {
  const strip = h('section', { class: 'call', 'aria-label': t('voice.title') });
  // A dialog covers the strip, so the topmost one gets a Mute button of its own.
  const inDialog = h('div', { class: 'call-in-dialog' });

  /** @param {import('./peer.js').Peer} peer */
  function name(peer) {
    const isHeard = peer.isConnected && peer.caller.microphone && !call.isSilenced(peer);
    const attributes = { class: 'call-name', 'data-seat': seatsOf(room, peer)[0], 'data-connected': peer.isConnected };
    return h(
      'span',
      attributes,
      peer.isConnected && !isHeard && icon(STRUCK_OUT),
      nameText(namesOf(room, peer)),
      peer.isConnected ? ' ' : '… ',
    );
  }

  function draw() {
    const { microphone, peers } = call;
    redraw(
      strip,
      muteButton(microphone),
      h(
        'div',
        { class: 'call-words' },
        h('p', { role: 'status' }, t(`voice.microphone.${microphone.state}`)),
        h('p', { class: 'call-names' }, peers.length > 0 ? peers.map(name) : t('voice.alone')),
      ),
      button('call-leave', t('voice.leave'), leave, 'quiet'),
    );
    redraw(inDialog, muteButton(microphone));
  }

  function followDialogs() {
    const close = [...document.querySelectorAll('dialog[open] > header > .dialog-close')].pop();
    if (!close) inDialog.remove();
    else if (close.previousSibling !== inDialog) close.before(inDialog);
  }

  const dialogs = new MutationObserver(followDialogs);
  dialogs.observe(document.body, { childList: true });
  followDialogs();
  room.watch(draw, signal);
  frame.querySelector('.bar')?.after(strip);
  signal.addEventListener('abort', () => {
    dialogs.disconnect();
    if (strip.contains(document.activeElement)) frame.focus();
    strip.remove();
    inDialog.remove();
  });
}
