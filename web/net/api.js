/** @import { Config } from '../protocol.js' */

const PATIENCE_MS = 15_000;

/**
 * Calls the HTTP API: a POST if there is a body. Rejects with the server's `error`, or with code `offline`.
 * @param {string} path below `/api/`
 * @param {{body?: object, token?: string}} [options]
 * @returns {Promise<any>}
 */
export async function api(path, { body, token } = {}) {
  const headers = new Headers();
  if (body) headers.set('content-type', 'application/json');
  if (token) headers.set('authorization', `Bearer ${token}`);
  const request = {
    method: body ? 'POST' : 'GET',
    headers,
    body: JSON.stringify(body),
    signal: AbortSignal.timeout?.(PATIENCE_MS),
  };
  const response = await fetch(`/api/${path}`, request).catch(() => undefined);
  const answer = await response?.json().catch(() => undefined);
  if (response?.ok && answer) return answer;
  throw answer?.error ?? { code: 'offline' };
}

/** @type {Config | undefined} */
let config;

/** @returns {Promise<Config>} */
export const getConfig = async () => (config ??= await api('config'));

/**
 * Runs `refresh` now, and again after each pause while the page is in sight.
 * @param {() => Promise<unknown>} refresh
 * @param {number} pauseMs
 * @param {AbortSignal} signal
 */
export async function poll(refresh, pauseMs, signal) {
  await refresh();
  while (!signal.aborted) {
    await new Promise((resolve) => setTimeout(resolve, pauseMs));
    if (!signal.aborted && !document.hidden) await refresh();
  }
}
