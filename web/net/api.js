import { randomKey } from '../lib/random.js';
import { load, save } from '../lib/storage.js';

/** @import { Config } from '../protocol.js' */

const TIMEOUT_MS = 15_000;
const MOST_UNANSWERED = 10;
const UNANSWERED_KEPT_MS = 24 * 60 * 60 * 1000;
/** After these, the server may have done what an earlier try asked. */
const UNDECIDED = ['offline', 'unavailable', 'rate_limited'];

/**
 * Calls the HTTP API: a POST if there is a body. Rejects with the server's `error`, or with code `offline`.
 * @param {string} path below `/api/`
 * @param {{body?: object, token?: string, key?: string, method?: string, asFile?: boolean}} [options]
 *   a `Blob` is sent as it is, and `asFile` gives the answer as one
 * @returns {Promise<any>}
 */
export async function api(path, { body, token, key, method = body ? 'POST' : 'GET', asFile } = {}) {
  const headers = new Headers();
  if (body) headers.set('content-type', body instanceof Blob ? 'text/csv' : 'application/json');
  if (token) headers.set('authorization', `Bearer ${token}`);
  if (key) headers.set('idempotency-key', key);
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), TIMEOUT_MS);
  const request = { method, headers, body: body instanceof Blob ? body : JSON.stringify(body), signal: timeout.signal };
  const response = await fetch(`/api/${path}`, request).catch(() => undefined);
  const answer = await (asFile && response?.ok ? response.blob() : response?.json())?.catch(() => undefined);
  clearTimeout(timer);
  if (response?.ok && (answer || response.status === 204)) return answer;
  throw answer?.error ?? { code: 'offline' };
}

/** @typedef {{purpose: string, path: string, body: object, token?: string, key: string, at: number}} Unanswered */

/** The calls of `post` that got no answer, also before a reload. */
export const unansweredPosts = () =>
  load('unanswered', /** @type {Unanswered[]} */ ([])).filter(
    (sent) => typeof sent?.purpose === 'string' && Date.now() - sent.at < UNANSWERED_KEPT_MS,
  );

/**
 * A POST that makes a table or a member. If one with the same `purpose` got no answer, that one is sent again
 * instead, under its `Idempotency-Key`, so that nothing is made twice.
 * @param {string} path
 * @param {object} body
 * @param {string} [purpose]
 * @param {string} [token]
 * @returns {Promise<any>}
 */
export async function post(path, body, purpose = `${path} ${JSON.stringify(body)}`, token) {
  const others = () => unansweredPosts().filter((sent) => sent.purpose !== purpose);
  const earlier = unansweredPosts().find((sent) => sent.purpose === purpose);
  const sending = earlier ?? { purpose, path, body, token, key: randomKey(24), at: Date.now() };
  save('unanswered', [sending, ...others()].slice(0, MOST_UNANSWERED));
  try {
    const answer = await api(sending.path, sending);
    save('unanswered', others());
    return answer;
  } catch (/** @type {any} */ error) {
    if (UNDECIDED.includes(error.code)) throw error;
    save('unanswered', others());
    if (!earlier) throw error;
    // The earlier try was refused, or its seat is gone, so this one is free to go.
    return post(path, body, purpose, token);
  }
}

/** @type {Promise<Config> | undefined} */
let config;

/** @returns {Promise<Config>} */
export const getConfig = () =>
  (config ??= api('config').catch((error) => {
    config = undefined;
    throw error;
  }));

/** A server that doesn't answer is taken to allow it, as most do. */
export const allowsPublicPlay = () =>
  getConfig().then(
    ({ public_play }) => public_play,
    () => true,
  );
