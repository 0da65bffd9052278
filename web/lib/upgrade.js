/** Reloading the page after the server has been upgraded. A server has the files of its own build only. */

import { saveDrafts, typedFields } from './drafts.js';
import { tabState, updateTabState } from './navigation.js';
import { pause, poll } from './poll.js';

const CHECK_MS = 60_000;
/** While a part is missing, the page may be showing nothing but an error. */
const INCOMPLETE_CHECK_MS = 5000;
const ANSWER_MS = 5000;
const RELOAD_PAUSE_MS = 60_000;

let isIncomplete = false;
let isReloading = false;

/** A browser never retries a module that failed to load, so from now on the page counts as outdated. */
export function markIncomplete() {
  isIncomplete = true;
}

/**
 * Reloads if the server has another build of the page. Nodes of two builds may answer in turn, so each build causes
 * at most one reload a minute.
 * @param {string | undefined} build the server's, if it is known
 * @returns {boolean} whether the page is reloading
 */
export function reloadIfOutdated(build) {
  if (isReloading) return true;
  const ownBuild = document.querySelector('meta[name=build]')?.getAttribute('content');
  const { reloads = {} } = tabState();
  if (!build || (build === ownBuild && !isIncomplete)) return false;
  if (Date.now() - (reloads[build] ?? 0) < RELOAD_PAUSE_MS) return false;
  updateTabState({ reloads: { ...reloads, [build]: Date.now() } });
  saveDrafts();
  isReloading = true;
  location.reload();
  return true;
}

/** Nothing if the server doesn't answer. */
export async function serverBuild() {
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(), ANSWER_MS);
  const response = await fetch('/healthz', { signal: timeout.signal }).catch(() => undefined);
  return response?.headers.get('pegs-build') ?? undefined;
}

/** Whether a reload now would lose something: an open dialog, a press that is being handled, or typed text. */
const isInUse = () => document.querySelector('dialog[open], [aria-busy]') !== null || typedFields().length > 0;

/**
 * For a screen that has no socket to tell it the server's build.
 * @param {AbortSignal} signal
 */
export async function followUpgrades(signal) {
  async function check() {
    const build = await serverBuild();
    if (!signal.aborted && !isInUse()) reloadIfOutdated(build);
  }
  const pauseMs = () => (isIncomplete ? INCOMPLETE_CHECK_MS : CHECK_MS);
  await pause(pauseMs(), signal);
  await poll(check, pauseMs, signal);
}
