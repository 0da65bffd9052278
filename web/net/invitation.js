/** Finds a table's code in what someone typed or pasted. */

/** As in the protocol's `TableCode`: the last character is a weighted sum of the others. */
const ALPHABET = '3479ACDEFGHJKMNPQRTUWXY';
const CODE_LENGTH = 8;

/** @param {string} text */
export const isCode = (text) => text.length === CODE_LENGTH && /^[A-Z\d]+$/.test(text);

/** @param {string} code */
function checksOut(code) {
  const values = [...code].map((character) => ALPHABET.indexOf(character));
  const sum = values.slice(0, -1).reduce((total, value, i) => total + (i + 1) * value, 0);
  return !values.includes(-1) && sum % ALPHABET.length === values.at(-1);
}

/**
 * How much these neighbouring words look like a code. Ordinary words pass the check one time in 23.
 * @param {string[]} words
 */
function likeness(words) {
  const typed = words.join('');
  const code = typed.toUpperCase();
  const signs = [
    words.every((word) => word.length === words[0].length),
    typed === code,
    /\d/.test(code) && /[A-Z]/.test(code),
  ].filter(Boolean).length;
  // With a slip in it, only a clear case counts, so that the person is told to check it.
  return checksOut(code) ? 4 + signs : signs > 1 ? signs : 0;
}

/**
 * The likeliest code among the words of a text; failing that, all its letters and digits.
 * @param {string} text
 */
function findCode(text) {
  const plain = text.replace(/\p{Default_Ignorable_Code_Point}/gu, '').normalize('NFKC');
  const words = plain.match(/[\p{Script=Latin}\d]+/gu) ?? [];
  let best = { code: plain.replace(/[^\p{L}\p{N}]/gu, ''), score: 0 };
  for (let first = 0; first < words.length; first++) {
    const run = [];
    for (const word of words.slice(first, first + CODE_LENGTH)) if (run.join('').length < CODE_LENGTH) run.push(word);
    const code = run.join('');
    const score = code.length === CODE_LENGTH ? likeness(run) : 0;
    if (score > best.score) best = { code, score };
  }
  return best.code.toUpperCase();
}

/**
 * Reads a table's code, and a private link's token, from a link or from anywhere in a sentence.
 * @param {string} text
 * @returns {{code: string, token?: string}}
 */
export function parseInvitation(text) {
  const [fragment = '', token] = text.match(/#token=([\w-]+)/) ?? [];
  const written = text.match(/\/t\/([^/?#\s]+)/i)?.[1] ?? text.replace(fragment, '');
  return { code: findCode(written.replace(/%[\da-f]{2}/gi, ' ')), token };
}
