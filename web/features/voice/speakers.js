/** Lights the names of those who speak. It sets one attribute, which the styles follow, so nothing is drawn again. */

import { seatsHere } from '../../net/room/roles.js';
import { seatsOf } from './names.js';

const LISTEN_EVERY_MS = 150;
/** About -36 dB: above a quiet room, and below a quiet voice. */
const SPEECH_LEVEL = 0.016;
/** Longer than the gaps between words. */
const HOLD_MS = 700;

/**
 * @param {import('../../net/room/room.js').Room} room
 * @param {import('./call.js').Call} call
 * @param {AbortSignal} signal
 */
export function lightSpeakers(room, call, signal) {
  /** @type {number[]} by seat */
  const litUntil = [];
  const { dataset } = document.body;

  function listen() {
    if (document.hidden) return;
    const now = performance.now();
    const others = call.peers.flatMap((peer) => (peer.level() > SPEECH_LEVEL ? seatsOf(room, peer) : []));
    const own = call.microphone.level() > SPEECH_LEVEL ? seatsHere(room) : [];
    for (const seat of [...own, ...others]) litUntil[seat] = now + HOLD_MS;
    const speaking = litUntil.flatMap((until, seat) => (until > now ? seat : [])).join(' ');
    if (dataset.speaking !== speaking) dataset.speaking = speaking;
  }

  const timer = setInterval(listen, LISTEN_EVERY_MS);
  signal.addEventListener('abort', () => {
    clearInterval(timer);
    delete dataset.speaking;
  });
}
