/**
 * Measures one page's CPU and upload in a call of eight:
 *
 *   PEGS_BIN=target/release/pegs node bench/voice.js
 *
 * It needs Linux, root, coturn and espeak-ng. The page has a browser and a network namespace to itself, so its upload
 * is what that namespace's interface counts. Its seven peers share another browser, and one of them always speaks.
 */

import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { mouse } from '../tests/browser/support/hands.js';
import { Internet } from '../tests/browser/support/homes.js';
import { World } from '../tests/browser/support/index.js';
import { hears, openWithMicrophone, talk, TONES, VOICE_ARGS } from '../tests/browser/support/voice.js';

const [SETTLE_MS, WINDOW_MS] = [5000, 20_000];
const WITHOUT_A_PAUSE = 'I would have played the seven but then your peg was in the way and so I '.repeat(20);

const folder = mkdtempSync(join(tmpdir(), 'pegs-voice-'));
const speech = join(folder, 'speech.wav');
execFileSync('espeak-ng', ['-w', speech, WITHOUT_A_PAUSE]);
const [pegs, internet] = [new World({ botDelayMs: 60_000 }), new Internet()];

try {
  pegs.server.flags.push(...(await internet.startRelay()));
  await pegs.server.start();
  const home = await internet.addHome(pegs.server.port, [...VOICE_ARGS, `--use-file-for-fake-audio-capture=${speech}`]);
  pegs.browser = (await internet.addHome(pegs.server.port, VOICE_ARGS)).browser;
  const system = await home.browser.newBrowserCDPSession();
  const read = async () => {
    const { processInfo } = await system.send('SystemInfo.getProcessInfo');
    const cpuSeconds = processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
    return { cpuSeconds, bytes: home.sent().bytes, ms: performance.now() };
  };

  /** @param {string} row */
  async function measure(row) {
    await pause(SETTLE_MS);
    const [first, last] = [await read(), await pause(WINDOW_MS).then(read)];
    const ms = last.ms - first.ms;
    const [cpu, upload] = [(1e5 * (last.cpuSeconds - first.cpuSeconds)) / ms, (8 * (last.bytes - first.bytes)) / ms];
    console.log(`| ${row} | ${cpu.toFixed(0)}% | ${upload.toFixed(0)} kbit/s |`);
  }

  const host = await pegs.createTable({ seats: 8 });
  const page = await openWithMicrophone(pegs, host, undefined, { browser: home.browser, screen: 'tablet' });
  const others = [];
  for (const name of Object.keys(TONES).slice(1))
    others.push(await openWithMicrophone(pegs, await pegs.join(host.code, name), name, { screen: 'phone' }));
  await host.start();
  await measure('is not in the call');

  await talk(others[0]);
  for (const other of [...others.slice(1), page]) await mouse.press(other, 'Just listen');
  await page.locator('.call-name[data-connected]').nth(6).waitFor();
  await measure('listens');
  await mouse.press(page, 'Unmute');
  await measure('speaks without a pause');
  await hears(page, ['Bo']);
} finally {
  await internet.close();
  await pegs.stop();
  rmSync(folder, { recursive: true });
}
process.exit();
