/** Gets a player's attention when their turn comes, and keeps the screen awake until then. */
import { h } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { chime, unlockSound } from './sound.js';

/** @param {HTMLElement} host @param {AbortSignal} signal ends the alerts */
export function createAlerts(host, signal) {
  const flag = `● ${t('status.your_turn')} · `;
  let alerted = -1;
  const hasBeenTouched = () => navigator.userActivation?.hasBeenActive ?? true;
  const stayAwake = 'wakeLock' in navigator ? lockAwake(signal) : filmAwake(host, signal);

  function onTouch() {
    unlockSound();
    stayAwake();
  }
  for (const type of ['click', 'keydown']) addEventListener(type, onTouch, { signal });
  document.addEventListener('visibilitychange', stayAwake, { signal });
  stayAwake();
  if (navigator.userActivation?.hasBeenActive) unlockSound();

  /** @param {number | undefined} turnId the player's turn, if it is theirs now */
  function setTurn(turnId) {
    document.title = (turnId === undefined ? '' : flag) + document.title.replace(flag, '');
    if (turnId === undefined || turnId === alerted) return;
    alerted = turnId;
    chime();
    if (hasBeenTouched()) navigator.vibrate?.([90, 60, 90]);
  }
  signal.addEventListener('abort', () => setTurn(undefined));
  return { setTurn };
}

/** @param {AbortSignal} signal */
function lockAwake(signal) {
  let held = false;
  return () => {
    if (held || document.hidden) return;
    held = true;
    const lost = () => (held = false);
    navigator.wakeLock.request('screen').then((lock) => {
      const release = () => lock.release();
      lock.onrelease = lost;
      if (signal.aborted) void release();
      else signal.addEventListener('abort', release);
    }, lost);
  };
}

/**
 * Plain http has no wake lock, but browsers keep the screen on for a playing video.
 * @param {HTMLElement} host
 * @param {AbortSignal} signal
 */
function filmAwake(host, signal) {
  const canvas = h('canvas', { width: 2, height: 2 });
  const video = h('video', { class: 'wake-film', playsinline: true, 'aria-hidden': true });
  const nextFrame = () => canvas.getContext('2d')?.clearRect(0, 0, 2, 2);
  nextFrame();
  video.muted = true;
  video.srcObject = canvas.captureStream();
  host.prepend(video);
  const timer = setInterval(nextFrame, 5000);
  signal.addEventListener('abort', () => clearInterval(timer));
  return () => {
    if (!video.paused) return;
    video.play().catch(() => {});
    nextFrame();
  };
}
