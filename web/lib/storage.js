/** Values that outlast the page. Where the browser refuses storage, they last until it closes. */

const PREFIX = 'pegs.v1.';

/** @type {Map<string, string>} */
const unsaved = new Map();

/**
 * @template T
 * @param {string} key
 * @param {T} fallback also the answer if what is stored is of another type
 * @returns {T}
 */
export function load(key, fallback) {
  try {
    const value = JSON.parse(unsaved.get(key) ?? localStorage.getItem(PREFIX + key) ?? 'null');
    const fits = typeof value === typeof fallback && Array.isArray(value) === Array.isArray(fallback);
    return value !== null && (fits || fallback === null) ? value : fallback;
  } catch {
    return fallback;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 * @returns {boolean} whether it will outlast the page
 */
export function save(key, value) {
  const text = JSON.stringify(value);
  try {
    localStorage.setItem(PREFIX + key, text);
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
