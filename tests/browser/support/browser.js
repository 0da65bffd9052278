import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import axe from 'axe-core';
import { chromium } from 'playwright-core';

/** A name that Chromium alone resolves, to loopback: a page from it is not a secure context. */
export const INSECURE_HOST = 'pegs.test';

export const SCREENS = {
  phone: { width: 360, height: 740 },
  landscape: { width: 740, height: 360 },
  tablet: { width: 820, height: 1180 },
  laptop: { width: 1280, height: 800 },
  television: { width: 1920, height: 1080 },
};

/** Each test opens several browser profiles, and starting their processes is much of its cost. */
const FEWER_PROCESSES = [
  '--disable-site-isolation-trials',
  '--in-process-gpu',
  '--enable-features=NetworkServiceInProcess2',
];

/** The program that an environment variable names, or else the first of `names` on the path. */
export function findProgram(variable, ...names) {
  const onPath = names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
  const path = process.env[variable] ?? onPath.find(existsSync);
  if (!path) throw new Error(`${names[0]} is missing: run scripts/install-test-tools, or set ${variable} to its path`);
  return path;
}

/** Prefers the headless shell, which needs far less CPU, unless the tests show notifications, which it can't. */
export function findChromium({ notifications = false } = {}) {
  const whole = ['chromium', 'chromium-browser', 'google-chrome'];
  return findProgram('CHROMIUM', ...(notifications ? [] : ['chromium-headless-shell']), ...whole);
}

export function launchChromium({ notifications, executablePath = findChromium({ notifications }), args = [] } = {}) {
  const usual = [`--host-resolver-rules=MAP ${INSECURE_HOST} 127.0.0.1`, '--no-proxy-server', ...FEWER_PROCESSES];
  return chromium.launch({ executablePath, args: [...usual, ...args] });
}

/** Fails on anything that axe-core finds on the page as it is now. */
export async function assertAccessible(page, screen = page.url()) {
  await page.evaluate(`window.axe ?? (0, eval)(${JSON.stringify(axe.source)}), 0`);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ['violations'], preload: false }));
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
  );
  assert.deepEqual(found, [], `axe-core on ${screen}`);
}
