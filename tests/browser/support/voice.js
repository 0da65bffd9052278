/** Made-up microphones, and listening to what a page plays. */

import { eventually } from './eventually.js';
import { mouse } from './hands.js';

/** A microphone that beeps. Addresses are given as they are, so that nothing is announced to the network by mDNS. */
export const VOICE_ARGS = [
  '--use-fake-device-for-media-stream',
  '--use-fake-ui-for-media-stream',
  '--allow-loopback-in-peer-connection',
  '--disable-features=WebRtcHideLocalIpsWithMdns',
];

/** Each person's tone, in Hz. None is a multiple of another. */
export const TONES = { Ann: 410, Bo: 560, Cy: 710, Di: 1000, Ed: 1330, Flo: 1520, Gus: 1790, Hal: 1900 };

/** Runs in a page. It notes each microphone and connection, and with `hz` puts a tone in place of the beeps. */
function equip(hz) {
  Object.assign(window, { microphones: [], connections: [] });
  window.RTCPeerConnection = class extends RTCPeerConnection {
    constructor(...settings) {
      super(...settings);
      window.connections.push(this);
    }
  };
  const { mediaDevices } = navigator;
  const open = mediaDevices?.getUserMedia.bind(mediaDevices);
  if (!open) return;
  mediaDevices.getUserMedia = async (constraints) => {
    if (window.refusal) throw new DOMException('', window.refusal);
    let stream = await open(constraints);
    if (hz) {
      stream.getTracks()[0].stop();
      const context = (window.toneContext ??= new AudioContext());
      const [tone, output] = [new OscillatorNode(context, { frequency: hz }), context.createMediaStreamDestination()];
      tone.connect(new GainNode(context, { gain: 0.3 })).connect(output);
      tone.start();
      stream = output.stream;
    }
    window.microphones.push(...stream.getTracks());
    return stream;
  };
}

/** A blank page whose microphone gives this person's tone, or the browser's own beeps if `name` has none. */
export async function pageWithMicrophone(world, name, options) {
  const page = await world.newPage(options);
  await page.context().addInitScript(equip, TONES[name]);
  return page;
}

export async function openWithMicrophone(world, { code, token }, name, { origin = world.server.url, ...options } = {}) {
  const page = await pageWithMicrophone(world, name, options);
  await page.goto(`${origin}/t/${code}#token=${token}`);
  await page.locator('.room[data-screen]').waitFor();
  return page;
}

/** A table of these people, each with a `Seat` and a page. `optionsOf(name)` gives a page's options. */
export async function seatEveryone(world, names, table = {}, optionsOf = () => ({})) {
  const host = await world.createTable({ name: names[0], ...table });
  const seats = { [names[0]]: host };
  for (const name of names.slice(1)) seats[name] = await world.join(host.code, name);
  const pages = {};
  for (const name of names) pages[name] = await openWithMicrophone(world, seats[name], name, optionsOf(name));
  return { seats, pages };
}

export const talk = (...pages) => Promise.all(pages.map((page) => mouse.press(page, 'Talk')));

/** Runs in a page: the pitch of each sound that it is playing, in Hz. */
function pitchesPlayed() {
  const context = (window.earContext ??= new AudioContext());
  context.resume();
  window.ears ??= new WeakMap();
  const playing = [...document.querySelectorAll('audio')].filter((it) => it.srcObject && !it.paused && !it.muted);
  return playing.flatMap(({ srcObject: stream }) => {
    if (!window.ears.has(stream)) {
      const ear = new AnalyserNode(context, { fftSize: 4096, smoothingTimeConstant: 0 });
      const source = context.createMediaStreamSource(stream);
      source.connect(ear);
      window.ears.set(stream, { ear, source });
    }
    const decibels = new Float32Array(2048);
    window.ears.get(stream).ear.getFloatFrequencyData(decibels);
    const loudest = Math.max(...decibels);
    return loudest > -55 ? (decibels.indexOf(loudest) * context.sampleRate) / 4096 : [];
  });
}

/** Waits until the page plays the tones of exactly these people. */
export async function hears(page, names) {
  const wanted = names.map((name) => TONES[name]);
  const matches = `(pitches => pitches.length === ${wanted.length} &&
    ${JSON.stringify(wanted)}.every((hz) => pitches.some((pitch) => Math.abs(pitch - hz) < 30)))((${pitchesPlayed})())`;
  await eventually(() => page.evaluate(matches), `the tones of [${names}]`).catch(async (error) => {
    throw new Error(`${error.message}, but it plays [${await page.evaluate(pitchesPlayed)}]`);
  });
}

/** Waits until each of these pages, by name, plays all the others' tones. */
export const allHearEachOther = (pages) =>
  Promise.all(
    Object.entries(pages).map(([name, page]) =>
      hears(
        page,
        Object.keys(pages).filter((other) => other !== name),
      ),
    ),
  );

export const openMicrophones = (page) =>
  page.evaluate(() => window.microphones.filter(({ readyState }) => readyState === 'live').length);
