/** Which of a server's addresses to hand to a friend. */

const LOOPBACK = /^(localhost|.+\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;
const PRIVATE_IPV4 =
  /^(10\.\d+|192\.168|169\.254|172\.(1[6-9]|2\d|3[01])|100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7]))\.\d+\.\d+$/;
const PRIVATE_NAME = /^\[f[cde]|^[^.:]+$|\.(local|lan|home|home\.arpa|internal|test)$/;

/**
 * From where a link can be opened.
 * @param {string} link
 */
export function reach(link) {
  const { hostname } = new URL(link);
  if (LOOPBACK.test(hostname)) return 'computer';
  return PRIVATE_IPV4.test(hostname) || PRIVATE_NAME.test(hostname) ? 'network' : 'anywhere';
}

/**
 * The page's own address is known to work, so it yields only to one that reaches further, or to the server's own name.
 * A bare IP address may be the server's guess.
 * @param {string} origin
 * @param {string} [publicUrl]
 */
export function bestOrigin(origin, publicUrl) {
  if (!publicUrl) return origin;
  const isBare = /^http:\/\/(\[|[\d.]+(:|\/|$))/.test(publicUrl);
  const isTrusted = origin.startsWith('https:') || reach(origin) === 'anywhere';
  const yields = reach(origin) === 'computer' || (reach(publicUrl) === 'anywhere' && !(isBare && isTrusted));
  return yields ? publicUrl.replace(/\/+$/, '') : origin;
}
