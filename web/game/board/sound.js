/** The table's sounds. They are synthesised, so there is nothing to download. */
import { load, save } from '../../lib/storage.js';

/**
 * @typedef {object} Note
 * @property {number} hz
 * @property {number} fade seconds in which it dies away
 * @property {number} volume
 * @property {number} [at] seconds from the start of the sound
 * @property {number} [toHz] the pitch that it slides to
 * @property {OscillatorType} [wave]
 */

/** @param {number[]} pitches @param {number} step seconds between notes @returns {Note[]} */
const tune = (pitches, step, volume = 0.2) => pitches.map((hz, i) => ({ hz, at: i * step, fade: 0.7, volume }));

/** @satisfies {Record<string, Note[]>} */
const SOUNDS = {
  turn: tune([659, 880], 0.14, 0.25),
  card: [
    { hz: 1900, toHz: 300, fade: 0.06, volume: 0.04, wave: 'sawtooth' },
    { hz: 170, toHz: 90, at: 0.03, fade: 0.08, volume: 0.16 },
  ],
  step: [{ hz: 740, toHz: 480, fade: 0.05, volume: 0.1 }],
  hit: [
    { hz: 220, toHz: 55, fade: 0.3, volume: 0.45 },
    { hz: 1200, toHz: 500, fade: 0.06, volume: 0.08, wave: 'square' },
    { hz: 880, toHz: 260, at: 0.1, fade: 0.55, volume: 0.12, wave: 'sine' },
  ],
  home: tune([523, 659, 784], 0.08, 0.14),
  win: tune([523, 659, 784, 1047, 784, 1047, 1319], 0.15),
};

/** @type {AudioContext | undefined} */
let audio;
let level = 1;

/** @param {number} share of the usual volume */
export const setSoundLevel = (share) => void (level = share);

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

/** @param {keyof typeof SOUNDS} name */
export function playSound(name) {
  if (audio?.state !== 'running' || isMuted()) return;
  for (const { hz, toHz, fade, volume, at = 0, wave = 'triangle' } of /** @type {Note[]} */ (SOUNDS[name])) {
    const start = audio.currentTime + at;
    const tone = new OscillatorNode(audio, { frequency: hz, type: wave });
    const loudness = new GainNode(audio, { gain: 0 });
    if (toHz) tone.frequency.setTargetAtTime(toHz, start, fade / 3);
    loudness.gain.setTargetAtTime(volume * level, start, 0.003).setTargetAtTime(0, start + 0.015, fade / 5);
    tone.connect(loudness).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 1.5 * fade);
  }
}
