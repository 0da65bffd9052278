/** Talk at a table. `docs/voice.md` says how a call works. */

import { needTexts, t } from '../../lib/i18n.js';
import { needStyles } from '../../lib/styles.js';
import { toast } from '../../lib/toast.js';
import { invitation, leftUntouched, problems } from './banners.js';
import { focusMute, showControls } from './controls.js';
import { openCall } from './dialog.js';
import { canSpeak } from './microphone.js';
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
  let [isRefreshDue, wasJoined] = [false, false];
  const isJoined = () => stay !== undefined && !stay.signal.aborted;

  const focusTalk = () => /** @type {HTMLElement | null} */ (frame.querySelector('[data-key=talk]'))?.focus();

  /** It waits, because the call also changes while the table is being drawn. */
  function changed() {
    if (isRefreshDue) return;
    isRefreshDue = true;
    queueMicrotask(() => {
      isRefreshDue = false;
      if (room.signal.aborted) return;
      room.refresh();
      if (wasJoined && !isJoined() && document.activeElement === document.body) focusTalk();
      wasJoined = isJoined();
    });
  }

  /** @param {Parameters<typeof joinCall>[1]} settings */
  function start(settings) {
    if (isJoined() || !room.view.table.call || !room.view.you) return;
    if (!window.RTCPeerConnection) return toast(t('voice.unsupported'));
    stay = joinCall(room, settings, changed);
    if (!isJoined()) return;
    listProblems = problems(room, stay);
    showControls(room, frame, stay);
  }

  /** @param {boolean} microphone */
  function join(microphone) {
    // A call that nobody can speak in is not worth inviting the others to.
    if (!canSpeak() && !room.view.table.call?.length) return toast(t('voice.insecure'));
    start({ since: Math.round(room.serverNow()), at: Date.now(), touchedAt: Date.now(), microphone, silenced: [] });
    // The pressed button is about to go, and Mute is what is needed next.
    focusMute();
  }

  function forget() {
    stay = undefined;
    room.refresh();
  }

  const saved = callToResume(room);
  if (saved) start(saved);
  changed();

  return {
    isJoined,
    /** The bar's button joins the call, and from then on shows who is in it. */
    press: () => (stay && isJoined() ? openCall(room, stay) : join(true)),
    banners() {
      if (isJoined()) return listProblems();
      if (!stay?.isUnattended() || !room.view.table.call) return invitation(room, join);
      return [leftUntouched(() => join(true), forget)];
    },
  };
}
