import { h } from './dom.js';

const FRAME_MS = 5000;

/**
 * Keeps the screen on until `signal` aborts, where the browser has a way.
 * @param {HTMLElement} host
 * @param {AbortSignal} signal
 */
export function keepAwake(host, signal) {
  const hasWakeLock = 'wakeLock' in navigator;
  // WebKit stays awake only for a video with sound, which would interrupt the family's call.
  if (!hasWakeLock && navigator.vendor.startsWith('Apple')) return;
  const request = hasWakeLock ? screenWakeLock(signal) : videoWakeLock(host, signal);
  // A browser may grant it only during a tap, and drops it while the page is hidden.
  for (const type of ['click', 'keydown']) addEventListener(type, request, { signal });
  document.addEventListener('visibilitychange', request, { signal });
  request();
}

/** @param {AbortSignal} signal */
function screenWakeLock(signal) {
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
 * Plain http has no wake lock, but Chromium keeps the screen on for a playing video.
 * @param {HTMLElement} host
 * @param {AbortSignal} signal
 */
function videoWakeLock(host, signal) {
  const canvas = h('canvas', { width: 2, height: 2 });
  const video = h('video', { class: 'wake-film', playsinline: true, 'aria-hidden': true });
  const nextFrame = () => canvas.getContext('2d')?.clearRect(0, 0, 2, 2);
  nextFrame();
  video.muted = true;
  video.srcObject = canvas.captureStream();
  host.prepend(video);
  const timer = setInterval(nextFrame, FRAME_MS);
  signal.addEventListener('abort', () => clearInterval(timer));
  return () => {
    if (!video.paused) return;
    video.play().catch(() => {});
    nextFrame();
  };
}
