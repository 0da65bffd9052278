/** What is always in sight during a call: the microphone's state, Mute, who is there, and the way out. */

import { h, redraw } from '../../lib/dom.js';
import { t } from '../../lib/i18n.js';
import { ICONS } from '../../lib/icons.js';
import { toast } from '../../lib/toast.js';
import { button, icon, nameText } from '../../lib/widgets.js';
import { canSpeak } from './microphone.js';
import { inSeatOrder, namesOf, nobodyText, peerState, seatsOf } from './names.js';

/** @import { Room } from '../../net/room/room.js' */
/** @import { Microphone } from './microphone.js' */
/** @import { Stay } from './stay.js' */

/** More names than this may not fit, so they are counted too. */
const MANY = 2;
const STRUCK_OUT = `${ICONS.microphone}M3 3l18 18`;

/** @param {Microphone} microphone */
function muteButton(microphone) {
  const isOn = microphone.isWanted;
  const label = [icon(isOn ? ICONS.microphone : STRUCK_OUT), h('span', null, t(isOn ? 'voice.mute' : 'voice.unmute'))];
  // It isn't busy while the browser asks, so that a question nobody sees can be taken back.
  const press = () => void (isOn ? microphone.mute() : microphone.turnOn());
  return canSpeak() && button('call-mute', label, press, `call-mute ${microphone.status}`);
}

/**
 * @param {Room} room
 * @param {HTMLElement} frame
 * @param {Stay} stay
 */
export function showControls(room, frame, { call, leave, isUnattended, signal }) {
  const strip = h('section', { class: 'call', 'aria-label': t('voice.title') });
  // A dialog covers the strip, so the topmost one gets a Mute button of its own.
  const inDialog = h('div', { class: 'call-in-dialog' });
  /** @type {string | false | undefined} */
  let lastWarning;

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
      h('span', { class: 'visually-hidden' }, `(${peerState(call, peer)}). `),
    );
  }

  function draw() {
    const [{ microphone }, peers] = [call, inSeatOrder(room, call)];
    redraw(
      strip,
      muteButton(microphone),
      h(
        'div',
        { class: 'call-words' },
        h('p', { role: 'status' }, t(`voice.microphone.${microphone.status}`)),
        h(
          'p',
          { class: 'call-names' },
          peers.length > MANY && h('b', { 'aria-hidden': true }, icon(ICONS.people), peers.length, ' '),
          peers.length > 0 ? peers.map(name) : nobodyText(call),
        ),
      ),
      button('call-leave', t('voice.leave'), leave, 'quiet'),
    );
    redraw(inDialog, muteButton(microphone));
    // A dialog covers the banner that says this.
    const warning = isUnattended() ? 'voice.unattended' : microphone.problem && `voice.problem.${microphone.problem}`;
    if (warning && warning !== lastWarning && inDialog.isConnected) toast(t(warning));
    lastWarning = warning;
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
    strip.remove();
    inDialog.remove();
  });
}

/** Puts the focus on Mute, in the dialog if one is open. */
export function focusMute() {
  const buttons = /** @type {HTMLElement[]} */ ([...document.querySelectorAll('.call-mute')]);
  buttons.pop()?.focus();
}
