/**
 * Times the way from a table's link to a seat, for each binary that is named:
 *
 *   node bench/link-to-seat.js [--http] OLD_PEGS NEW_PEGS
 *
 * Each runs behind the project's Caddyfile, over HTTPS unless `--http` is given. The binaries take turns, and every
 * visit has a new browser profile on a slow line.
 */

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { launchChromium } from '../tests/browser/support/browser.js';
import { freePort, Server } from '../tests/browser/support/server.js';

const ROUNDS = 9;
const LINE = { offline: false, latency: 150, downloadThroughput: 1_600_000 / 8, uploadThroughput: 750_000 / 8 };

const { values, positionals: binaries } = parseArgs({ options: { http: { type: 'boolean' } }, allowPositionals: true });
const browser = await launchChromium();
const newContext = () =>
  browser.newContext({ viewport: { width: 360, height: 740 }, ignoreHTTPSErrors: true, locale: 'en' });

/** @param {string} binary */
async function startSite(binary) {
  const server = new Server({ binary, webDir: '' });
  await server.start();
  const folder = await mkdtemp(join(tmpdir(), 'pegs-caddy-'));
  const origin = `${values.http ? 'http' : 'https'}://localhost:${await freePort()}`;
  const caddyfile = await readFile(new URL('../Caddyfile', import.meta.url), 'utf8');
  // Caddy must leave this machine's trusted certificates and its port 80 alone.
  const options = 'admin off\n\tskip_install_trust\n\tauto_https disable_redirects';
  await writeFile(join(folder, 'Caddyfile'), caddyfile.replace('admin off', options));
  const place = { PEGS_SITE: origin, PEGS_NODES: `127.0.0.1:${server.port}`, PEGS_BIND: '127.0.0.1' };
  const env = { PATH: process.env.PATH, HOME: folder, ...place };
  const caddy = spawn('caddy', ['run'], { cwd: folder, env, stdio: 'ignore' });
  const probe = await newContext();
  while (!(await probe.request.get(`${origin}/readyz`).catch(() => undefined))?.ok()) {
    if (caddy.exitCode !== null) throw new Error('Caddy did not start');
    await pause(100);
  }
  async function stop() {
    if (caddy.kill()) await once(caddy, 'close');
    await Promise.all([server.stop(), rm(folder, { recursive: true })]);
  }
  return { binary, server, origin, stop, /** @type {{form: number, seat: number}[]} */ visits: [] };
}

/**
 * The page itself types the name and presses the button, at once, so that the times hold nothing but loading.
 * @param {Awaited<ReturnType<typeof startSite>>} site
 */
async function visit({ server, origin }) {
  const { code } = await server.post('/api/tables', { seats: 4, name: 'Ann' });
  const context = await newContext();
  const page = await context.newPage();
  await page.addInitScript(() => {
    const times = (window.times = {});
    new MutationObserver(() => {
      const button = document.querySelector('[data-key=take]');
      if (document.querySelector('.room[data-screen=lobby]')) times.seat ??= performance.now();
      if (!button || times.form) return;
      times.form = performance.now();
      button.form.querySelector('input').value = 'Bo';
      button.click();
    }).observe(document, { subtree: true, childList: true, attributes: true });
  });
  const session = await context.newCDPSession(page);
  await session.send('Network.enable');
  await session.send('Network.emulateNetworkConditions', LINE);
  await page.goto(`${origin}/t/${code}`);
  const times = await (
    await page.waitForFunction(() => window.times.seat && window.times, null, { polling: 250 })
  ).jsonValue();
  await context.close();
  return times;
}

/** @param {number[]} numbers */
const median = (numbers) => numbers.sort((a, b) => a - b)[Math.floor(numbers.length / 2)];

const sites = await Promise.all(binaries.map(startSite));
try {
  for (let round = 0; round < ROUNDS; round++) for (const site of sites) site.visits.push(await visit(site));
} finally {
  await Promise.all([browser.close(), ...sites.map(({ stop }) => stop())]);
}
const medians = sites.map(({ visits }) => ['form', 'seat'].map((step) => median(visits.map((times) => times[step]))));
console.table(
  medians.map(([form, seat], i) => ({
    binary: binaries[i],
    'name asked (ms)': Math.round(form),
    'seated (ms)': Math.round(seat),
    'against the first': (seat / medians[0][1]).toFixed(2),
  })),
);
