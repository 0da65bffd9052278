/** This device's microphone. */

/** @typedef {'insecure' | 'refused' | 'missing' | 'busy' | 'break'} Problem */

const SPEECH = { echoCancellation: true, noiseSuppression: true, autoGainControl: true };
/** @type {Record<string, Problem>} */
const PROBLEMS = { NotAllowedError: 'refused', SecurityError: 'refused', NotFoundError: 'missing' };

/** A page on plain http has no microphone. */
export const canSpeak = () => Boolean(navigator.mediaDevices);

export class Microphone {
  /** @type {'off' | 'opening' | 'on' | 'muted'} only when it is off is the device released */
  state = 'off';
  /** @type {Problem | undefined} why it is off, although it was wanted */
  problem;
  /** @type {MediaStreamTrack | null} */
  track = null;
  /** @type {{context: AudioContext, analyser: AnalyserNode} | undefined} */
  #meter;
  /** Rises with each change, so that a late answer from the browser is not taken for the current one. */
  #attempt = 0;
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  get isWanted() {
    return this.state === 'on' || this.state === 'opening';
  }

  /** Like `state`, but it also says if the system has taken the microphone away, as it does for a phone call. */
  get status() {
    return this.state === 'on' && !this.#isWorking() ? 'interrupted' : this.state;
  }

  async turnOn() {
    if (this.#isWorking()) return this.#become('on');
    this.#release();
    if (!canSpeak()) return this.#become('off', 'insecure');
    this.#become('opening');
    const attempt = this.#attempt;
    try {
      const stream = await navigator.mediaDevices.getUserMedia({ audio: SPEECH });
      const [track] = stream.getAudioTracks();
      if (attempt !== this.#attempt) return track.stop();
      this.track = track;
      track.onended = () => this.revive();
      track.onmute = track.onunmute = this.#onChange;
      const context = new AudioContext();
      this.#meter = { context, analyser: context.createAnalyser() };
      context.createMediaStreamSource(stream).connect(this.#meter.analyser);
      this.#become('on');
    } catch (error) {
      if (attempt !== this.#attempt) return;
      this.#release();
      this.#become('off', PROBLEMS[/** @type {Error} */ (error).name] ?? 'busy');
    }
  }

  /** It stays open, because some browsers would ask for permission again. */
  mute() {
    this.#become(this.track ? 'muted' : 'off');
  }

  /** @param {Problem} [problem] */
  turnOff(problem) {
    this.#release();
    this.#become('off', problem);
  }

  /** A locked screen, a phone call or an unplugged headset stops the microphone. This opens it again if it was on. */
  revive() {
    this.#meter?.context.resume().catch(() => {});
    if (this.state === 'on' && !this.#isWorking() && !document.hidden) void this.turnOn();
  }

  /** From 0 to 1. */
  level() {
    if (this.state !== 'on' || !this.#meter) return 0;
    const samples = new Float32Array(this.#meter.analyser.fftSize);
    this.#meter.analyser.getFloatTimeDomainData(samples);
    return Math.sqrt(samples.reduce((sum, sample) => sum + sample ** 2, 0) / samples.length);
  }

  #isWorking() {
    return this.track?.readyState === 'live' && !this.track.muted;
  }

  /**
   * @param {Microphone['state']} state
   * @param {Problem} [problem]
   */
  #become(state, problem) {
    this.#attempt++;
    this.state = state;
    this.problem = problem;
    if (this.track) this.track.enabled = state === 'on';
    this.#onChange();
  }

  #release() {
    this.track?.stop();
    this.#meter?.context.close().catch(() => {});
    this.track = null;
    this.#meter = undefined;
  }
}
