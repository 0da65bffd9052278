/**
 * Debian's own WebKit and Firefox, which Playwright can't drive. Each launcher resolves with the same few methods:
 * `goto`, `resize`, `evaluate`, `click`, `type`, `screenshot` and `close`.
 */

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import puppeteer from 'puppeteer-core';
import { findProgram } from './browser.js';
import { eventually } from './eventually.js';
import { freePort } from './server.js';

const TIMEOUT_MS = 60_000;

export async function launchFirefox(prefs = {}) {
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath: findProgram('FIREFOX', 'firefox-esr', 'firefox'),
    extraPrefsFirefox: { 'ui.prefersReducedMotion': 1, 'network.proxy.type': 0, ...prefs },
  });
  const page = await browser.newPage();
  return {
    goto: (url) => page.goto(url),
    resize: (size) => page.setViewport(size),
    evaluate: (work, ...values) => page.evaluate(work, ...values),
    click: (x, y) => page.mouse.click(x, y),
    type: (selector, text) => page.type(selector, text),
    screenshot: (name) => page.screenshot({ path: `${name}.png` }),
    close: () => browser.close(),
  };
}

/** Starts WebKit's WebDriver server on a virtual display, in a process group and a home folder of its own. */
async function startWebKitDriver() {
  const [xvfb, driver] = [findProgram('XVFB_RUN', 'xvfb-run'), findProgram('WEBKIT_DRIVER', 'WebKitWebDriver')];
  const [port, home] = [await freePort(), await mkdtemp(join(tmpdir(), 'pegs-webkit-'))];
  await mkdir(join(home, '.config/gtk-3.0'), { recursive: true });
  await writeFile(join(home, '.config/gtk-3.0/settings.ini'), '[Settings]\ngtk-enable-animations=false\n');
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    TMPDIR: home,
    LANG: 'C.UTF-8',
    WEBKIT_DISABLE_COMPOSITING_MODE: '1',
  };
  const display = ['--auto-servernum', `--server-args=-screen 0 1400x1400x24 -fbdir ${home}`];
  const child = spawn(xvfb, [...display, driver, `--port=${port}`], { env, detached: true, stdio: 'ignore' });
  const exited = once(child, 'exit');

  async function call(path, body, method = body ? 'POST' : 'GET') {
    const request = { method, body: JSON.stringify(body), signal: AbortSignal.timeout(TIMEOUT_MS) };
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, request);
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit, ${path}: ${value.error} ${value.message}`);
    return value;
  }
  async function stop() {
    if (child.exitCode === null) process.kill(-child.pid);
    await exited;
    await rm(home, { recursive: true, force: true, maxRetries: 5 });
  }
  return { call, stop, readDisplay: () => readFile(join(home, 'Xvfb_screen0')) };
}

/** An X window dump of 32 bits a pixel, as a BMP file. */
function bitmapOf(dump) {
  const [headerSize, width, height, colours] = [0, 16, 20, 76].map((at) => dump.readUInt32BE(at));
  const pixels = dump.subarray(headerSize + 12 * colours);
  const onePlaneOf32Bits = 1 | (32 << 16);
  const header = new Int32Array([54 + pixels.length, 0, 54, 40, width, -height, onePlaneOf32Bits, 0, 0, 0, 0, 0, 0]);
  return Buffer.concat([Buffer.from('BM'), Buffer.from(header.buffer), pixels]);
}

export async function launchWebKit() {
  const driver = await startWebKitDriver();
  const { sessionId } = await eventually(() => driver.call('status').catch(() => false), 'WebKitWebDriver')
    .then(() => driver.call('session', { capabilities: {} }))
    .catch((error) => driver.stop().then(() => Promise.reject(error)));
  const call = (path, body) => driver.call(`session/${sessionId}/${path}`, body);
  const evaluate = (work, ...args) => call('execute/sync', { script: `return (${work})(...arguments)`, args });
  return {
    evaluate,
    goto: (url) => call('url', { url }),
    /** The window has a toolbar, and a least width of about 450 px. */
    async resize({ width, height }) {
      const toolbar = await evaluate(() => outerHeight - innerHeight);
      await call('window/rect', { width, height: height + toolbar });
    },
    click(x, y) {
      const press = ['pointerDown', 'pointerUp'].map((type) => ({ type, button: 0 }));
      const actions = [{ type: 'pointerMove', x, y, duration: 0 }, ...press];
      return call('actions', { actions: [{ type: 'pointer', id: 'mouse', actions }] });
    },
    async type(selector, text) {
      const [element] = Object.values(await call('element', { using: 'css selector', value: selector }));
      await call(`element/${element}/value`, { text });
    },
    /** Taken from the display, since WebDriver's own screenshot often never returns on a busy machine. */
    async screenshot(name) {
      const script = 'requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(arguments[0], 300)))';
      await call('execute/async', { script, args: [] });
      await writeFile(`${name}.bmp`, bitmapOf(await driver.readDisplay()));
    },
    close: () => driver.call(`session/${sessionId}`, undefined, 'DELETE').finally(driver.stop),
  };
}
