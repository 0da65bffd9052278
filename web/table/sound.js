/** The chime that announces a turn. */
import { load, save } from '../lib/storage.js';

const NOTES_HZ = [659, 880];

/** @type {AudioContext | undefined} */
let audio;

export const isMuted = () => load('muted', /** @type {boolean} */ (false));

/** @param {boolean} muted */
export function setMuted(muted) {
  save('muted', muted);
}

/** Browsers let sound begin only during a tap or a key press. */
export function unlockSound() {
  if (isMuted() || !window.AudioContext) return;
  audio ??= new AudioContext();
  if (audio.state !== 'running') audio.resume().catch(() => {});
}

export function chime() {
  if (isMuted() || audio?.state !== 'running') return;
  for (const [i, frequency] of NOTES_HZ.entries()) {
    const start = audio.currentTime + i * 0.14;
    const tone = new OscillatorNode(audio, { frequency, type: 'triangle' });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setTargetAtTime(0.25, start, 0.005).setTargetAtTime(0, start + 0.04, 0.14);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 1);
  }
}
