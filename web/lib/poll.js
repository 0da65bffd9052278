/** Asking the server again and again. Nothing is asked while the page is out of sight. */

/**
 * Resolves after `ms`, or sooner if the network returns. For a page that is out of sight, it resolves when the page
 * comes back into sight. It also resolves when `signal` aborts.
 * @param {number} ms
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
export function pause(ms, signal) {
  return new Promise((resolve) => {
    if (signal.aborted) return resolve();
    const over = new AbortController();
    const timer = setTimeout(endIfSeen, ms);
    function end() {
      clearTimeout(timer);
      over.abort();
      resolve();
    }
    function endIfSeen() {
      if (!document.hidden) end();
    }
    document.addEventListener('visibilitychange', endIfSeen, { signal: over.signal });
    addEventListener('online', endIfSeen, { signal: over.signal });
    signal.addEventListener('abort', end, { signal: over.signal });
  });
}

/**
 * Calls `ask` now, and again after each pause, until it gives an answer. Two calls never overlap.
 * @template Answer
 * @param {() => Promise<Answer | undefined>} ask
 * @param {number | (() => number)} pauseMs
 * @param {AbortSignal} signal
 * @returns {Promise<Answer | undefined>} nothing if `signal` aborts first
 */
export async function askUntilAnswered(ask, pauseMs, signal) {
  while (!signal.aborted) {
    const answer = await ask();
    if (answer !== undefined && !signal.aborted) return answer;
    await pause(typeof pauseMs === 'number' ? pauseMs : pauseMs(), signal);
  }
}

/**
 * Calls `refresh` now, and again after each pause, until `signal` aborts.
 * @param {() => Promise<unknown>} refresh
 * @param {number | (() => number)} pauseMs
 * @param {AbortSignal} signal
 */
export const poll = (refresh, pauseMs, signal) => askUntilAnswered(async () => void (await refresh()), pauseMs, signal);
