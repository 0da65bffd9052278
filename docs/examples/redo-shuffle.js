// Redoes every shuffle of a game record by the method in ../fair-deal.md, with nothing from Pegs itself.
//
//   node docs/examples/redo-shuffle.js game.json

import { createCipheriv, createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';

/**
 * @template T
 * @param {Buffer} seed
 * @param {number} number 0 for the deal, then 1, 2, … for the discards
 * @param {T[]} unshuffled
 */
function shuffle(seed, number, unshuffled) {
  const counterAndNonce = Buffer.alloc(16);
  counterAndNonce.writeBigUInt64LE(BigInt(number), 8);
  const cipher = createCipheriv('chacha20', seed, counterAndNonce);
  const cards = [...unshuffled];
  for (let count = cards.length; count > 1; count--) {
    let word;
    do word = cipher.update(Buffer.alloc(4)).readUInt32LE();
    while (word >= 2 ** 32 - (2 ** 32 % count));
    [cards[count - 1], cards[word % count]] = [cards[word % count], cards[count - 1]];
  }
  return cards;
}

/** @param {number} seats @param {{decks?: number | 'each', jokers?: number}} rules */
function unshuffledDeck(seats, { decks = 0, jokers = 2 }) {
  const ranks = 'A 2 3 4 5 6 7 8 9 10 J Q K'.split(' ');
  const deck = [...[...'SHDC'].flatMap((suit) => ranks.map((rank) => rank + suit)), ...Array(jokers).fill('JOKER')];
  return Array.from({ length: decks === 'each' ? seats : decks || (seats === 8 ? 4 : 3) }, () => deck).flat();
}

/**
 * @param {string} what
 * @param {string | string[]} redone
 * @param {string | string[]} recorded
 */
function report(what, redone, recorded) {
  const same = String(redone) === String(recorded);
  console.log(`${what}: ${same ? 'matches' : 'DIFFERS'}`);
  if (!same) process.exitCode = 1;
}

const record = JSON.parse(readFileSync(process.argv[2] ?? 0, 'utf8'));
const seed = Buffer.from(record.seed, 'hex');
report('seed hash', createHash('sha256').update(seed).digest('hex'), record.seed_hash);
report('deck', shuffle(seed, 0, unshuffledDeck(record.size, record.rules)), record.deck);

const discards = [];
let number = 0;
for (const { action, reshuffle } of record.turns) {
  discards.push(action.card);
  if (reshuffle) report(`reshuffle ${++number}`, shuffle(seed, number, discards.splice(0)), reshuffle);
}
