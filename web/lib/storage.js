/** Values that outlast the page. Where the browser refuses storage, they last until it closes. */

/** @typedef {'localStorage' | 'sessionStorage'} Area */

const PREFIX = 'pegs.v1.';

/** @type {Map<string, string>} */
const unsaved = new Map();

/**
 * @template T
 * @param {string} key
 * @param {T} fallback also the answer if what is stored is of another type
 * @param {Area} [area]
 * @returns {T}
 */
export function load(key, fallback, area = 'localStorage') {
  try {
    const value = JSON.parse(unsaved.get(key) ?? globalThis[area].getItem(PREFIX + key) ?? 'null');
    const fits = typeof value === typeof fallback && Array.isArray(value) === Array.isArray(fallback);
    return value !== null && (fits || fallback === null) ? value : fallback;
  } catch {
    return fallback;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 * @param {Area} [area]
 * @returns {boolean} whether it will outlast the page
 */
export function save(key, value, area = 'localStorage') {
  const text = JSON.stringify(value);
  try {
    globalThis[area].setItem(PREFIX + key, text);
    unsaved.delete(key);
    return true;
  } catch {
    unsaved.set(key, text);
    return false;
  }
}

/**
 * Calls `listener` whenever another tab changes this value.
 * @param {string} key
 * @param {() => void} listener
 * @param {AbortSignal} signal
 */
export const onSavedElsewhere = (key, listener, signal) =>
  addEventListener('storage', (event) => event.key === PREFIX + key && listener(), { signal });
