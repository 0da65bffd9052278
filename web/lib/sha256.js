/** SHA-256 (FIPS 180-4). Browsers offer theirs only over https, and a home network has plain http. */

const PRIMES = [...Array(312).keys()].filter(
  (n) => n > 1 && [...Array(n).keys()].slice(2).every((divisor) => n % divisor),
);

/** @param {number} root */
const fractionBits = (root) => ((root % 1) * 2 ** 32) | 0;

const INITIAL = PRIMES.slice(0, 8).map((prime) => fractionBits(Math.sqrt(prime)));
const ROUNDS = PRIMES.map((prime) => fractionBits(Math.cbrt(prime)));

/** @type {(word: number, bits: number) => number} */
const rotate = (word, bits) => (word >>> bits) | (word << (32 - bits));

/**
 * @param {number[]} state
 * @param {number[]} words a block of 16
 */
function compress(state, words) {
  for (let i = 16; i < 64; i++) {
    const [x, y] = [words[i - 15], words[i - 2]];
    words[i] =
      (words[i - 16] +
        (rotate(x, 7) ^ rotate(x, 18) ^ (x >>> 3)) +
        words[i - 7] +
        (rotate(y, 17) ^ rotate(y, 19) ^ (y >>> 10))) |
      0;
  }
  const mixed = ROUNDS.reduce(([a, b, c, d, e, f, g, h], constant, i) => {
    const first = h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g)) + constant + words[i];
    const second = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    return [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
  }, state);
  return state.map((word, i) => (word + mixed[i]) | 0);
}

/**
 * @param {string} hex the message's bytes
 * @returns {string} their hash, in hex too
 */
export function sha256(hex) {
  const padded =
    `${hex}80`.padEnd(Math.ceil((hex.length + 18) / 128) * 128 - 16, '0') +
    (hex.length * 4).toString(16).padStart(16, '0');
  const words = (padded.match(/.{8}/g) ?? []).map((word) => parseInt(word, 16));
  let state = INITIAL;
  while (words.length > 0) state = compress(state, words.splice(0, 16));
  return state.map((word) => (word >>> 0).toString(16).padStart(8, '0')).join('');
}
