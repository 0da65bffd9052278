import { showError } from './errors.js';

/**
 * What this tab remembers across a reload. It lives in the history, so it needs no storage.
 * @typedef {object} TabState
 * @property {string} [token] this tab's seat
 * @property {string[]} [sharing] the tokens of everyone who plays in this tab
 * @property {'bots' | 'learn'} [practice] the table was made for a game against bots
 * @property {boolean} [deal] that game has yet to be started
 * @property {'lost' | 'declined'} [turnedAway] why the visitor has no seat
 * @property {Record<string, number>} [reloads] when the page last reloaded for each build
 */

const RELOAD_PAUSE_MS = 60_000;
const BUILD = document.querySelector('meta[name=build]')?.getAttribute('content');
let incomplete = false;

/** @returns {TabState} */
export const tabState = () => history.state ?? {};

/**
 * @param {TabState} changes
 * @param {string} [path]
 */
export const updateTabState = (changes, path) => history.replaceState({ ...tabState(), ...changes }, '', path);

/**
 * Goes to another screen without loading the page again.
 * @param {string} path
 * @param {TabState} [state]
 * @param {'pushState' | 'replaceState'} [how]
 */
export function navigate(path, state = {}, how = 'pushState') {
  history[how](state, '', path);
  scrollTo(0, 0);
  dispatchEvent(new Event('popstate'));
}

/**
 * Uses a part of the page that loads on demand. A browser never retries a module that failed, so
 * the page then counts as outdated.
 * @template Part
 * @param {Promise<Part>} loading
 * @param {(part: Part) => unknown} use
 */
export const whenLoaded = (loading, use) =>
  loading.then(use, (error) => {
    incomplete = true;
    showError(error);
  });

/**
 * Reloads if the server has another build of the page. While nodes of two builds answer in turn,
 * each costs one reload at most.
 * @param {string} build
 */
export function reloadIfOutdated(build) {
  const { reloads = {} } = tabState();
  if ((build === BUILD && !incomplete) || Date.now() - (reloads[build] ?? 0) < RELOAD_PAUSE_MS) return;
  updateTabState({ reloads: { ...reloads, [build]: Date.now() } });
  location.reload();
}
