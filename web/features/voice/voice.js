/** Talk at a table. `docs/voice.md` says how a call works. */

import { needTexts, t } from '../../lib/i18n.js';
import { needStyles } from '../../lib/styles.js';
import { toast } from '../../lib/toast.js';
import { invitation, problems } from './banners.js';
import { showControls } from './controls.js';
import { openCall } from './dialog.js';
import { callToResume } from './saved.js';
import { joinCall } from './stay.js';

needStyles(import.meta.url, 'voice.css');
needTexts('voice');

/**
 * @param {import('../../net/room/room.js').Room} room
 * @param {HTMLElement} frame the call's controls go under its bar
 */
export function voiceAt(room, frame) {
  /** @type {import('./stay.js').Stay | undefined} */
  let stay;
  /** @type {() => HTMLElement[]} */
  let listProblems = () => [];
  let isRefreshDue = false;
  const isJoined = () => stay !== undefined && !stay.signal.aborted;

  /** It waits, because the call also changes while the table is being drawn. */
  function changed() {
    if (isRefreshDue) return;
    isRefreshDue = true;
    queueMicrotask(() => {
      isRefreshDue = false;
      if (!room.signal.aborted) room.refresh();
    });
  }

  /** @param {Parameters<typeof joinCall>[1]} settings */
  function start(settings) {
    if (isJoined() || !room.view.table.call || !room.view.you) return;
    if (!window.RTCPeerConnection) return toast(t('voice.unsupported'));
    stay = joinCall(room, settings, changed);
    listProblems = problems(room, stay.call);
    showControls(room, frame, stay);
  }

  /** @param {boolean} microphone */
  const join = (microphone) => start({ since: Math.round(room.serverNow()), microphone, silenced: [] });
  const invite = invitation(room, join);
  const saved = callToResume(room);
  if (saved) start(saved);
  changed();

  return {
    isJoined,
    /** The bar's button joins the call, and from then on shows who is in it. */
    press() {
      if (stay && isJoined()) return openCall(room, stay);
      join(true);
      // The bar's button is about to be replaced, and Mute is what is needed next.
      /** @type {HTMLElement | null} */ (frame.querySelector('.call-mute'))?.focus();
    },
    banners: () => [...invite(isJoined()), ...(isJoined() ? listProblems() : [])],
  };
}
