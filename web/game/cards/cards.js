/** Playing cards, 60 by 84. Suits are paths, as some phones would turn the characters into emoji. */
import { svg } from '../../lib/dom.js';
import { needStyles } from '../../lib/styles.js';

needStyles(import.meta.url, 'cards.css');

/** @type {Record<string, string>} */
const SUITS = {
  H: 'M0 9C-15-1-7-14 0-5C7-14 15-1 0 9Z',
  D: 'M0-10Q3-4 8 0Q3 4 0 10Q-3 4-8 0Q-3-4 0-10Z',
  S: 'M0-10C15 1 7 10 1 4L3 10H-3L-1 4C-7 10-15 1 0-10Z',
  C: 'M-2.5-1.5A4.6 4.6 0 1 1 2.5-1.5A4.6 4.6 0 1 1 1 4L3 10H-3L-1 4A4.6 4.6 0 1 1-2.5-1.5Z',
};

/** For each number, how many pips stand in a side column, and the heights of those between. */
/** @type {Record<string, [number, ...number[]]>} */
const PIPS = {
  2: [0, -0.8, 0.8],
  3: [0, -1, 0, 1],
  4: [2],
  5: [2, 0],
  6: [3],
  7: [3, -0.5],
  8: [3, -0.5, 0.5],
  9: [4, 0],
  10: [4, -0.66, 0.66],
};

/** @type {Record<string, string>} */
const HATS = {
  K: 'M-10-6-13-20-6-13 0-23 6-13 13-20 10-6Z',
  Q: 'M-10-6-11-15Q-6-10-5-18Q-2-13 0-21Q2-13 5-18Q6-10 11-15L10-6Z',
  J: 'M-12-5Q-13-16 0-15Q6-24 15-22Q12-15 7-13Q12-11 11-6Z',
  JOKER: 'M-10-5Q-12-14-20-9Q-17-24-5-15Q-5-23 0-27Q5-23 5-15Q17-24 20-9Q12-14 10-5Z',
};

/** @param {string} card */
export const rankOf = (card) => (card === 'JOKER' ? card : card.slice(0, -1));

/** @param {string} name @param {string} d */
const shape = (name, d) => svg('path', { class: name, d });

/** @param {string} suit @param {number} x @param {number} y @param {number} scale */
const pip = (suit, x, y, scale) => svg('path', { d: SUITS[suit], transform: `translate(${x} ${y})scale(${scale})` });

const paper = () => svg('rect', { class: 'card-paper', x: 0.5, y: 0.5, width: 59, height: 83, rx: 6 });

/** @param {string} rank */
const portrait = (rank) =>
  svg(
    'g',
    { transform: 'translate(30 57)' },
    rank === 'Q' && shape('card-gold', 'M-9-7Q-17 6-12 13H12Q17 6 9-7Z'),
    shape('', rank === 'JOKER' ? 'M-6 8-18 15-9 15-8 22 0 16 8 22 9 15 18 15 6 8Z' : 'M-19 22Q-18 9-5 9H5Q18 9 19 22Z'),
    svg('circle', { class: 'card-skin', cy: 1, r: 9.5 }),
    rank === 'K' && shape('card-beard', 'M-9 3Q0 8 9 3Q8 14 0 18Q-8 14-9 3Z'),
    shape('card-features', 'M-3.5-1v1M3.5-1v1M-3 5Q0 8 3 5'),
    shape(rank === 'JOKER' ? '' : 'card-gold', HATS[rank]),
    rank === 'JOKER' && shape('card-bells', 'M-20-8h0M0-27h0M20-8h0'),
  );

/** @param {string} rank @param {string} suit */
function pips(rank, suit) {
  if (rank === 'A') return [pip(suit, 30, 51, 1.9)];
  const [rows, ...middle] = PIPS[rank];
  const scale = rows === 4 ? 0.56 : 0.68;
  const sides = Array.from({ length: rows }, (_, row) => (2 * row) / (rows - 1) - 1);
  return [
    ...sides.flatMap((y) => [16, 44].map((x) => pip(suit, x, 54 + y * 18, scale))),
    ...middle.map((y) => pip(suit, 30, 54 + y * 18, scale)),
  ];
}

/** @param {string} card */
export function cardFace(card) {
  const [rank, suit] = [rankOf(card), card.slice(-1)];
  const index =
    card === 'JOKER'
      ? svg('text', { x: 5, y: 19, 'font-size': 14, textLength: 50, lengthAdjust: 'spacingAndGlyphs' }, card)
      : [
          svg('text', { x: 5, y: 24, 'font-size': 25, 'letter-spacing': -2 }, rank),
          rank in HATS && pip(suit, 47, 15, 0.85),
        ];
  return svg('g', { class: `card-face suit-${suit}` }, paper(), index, HATS[rank] ? portrait(rank) : pips(rank, suit));
}

export const cardBack = () =>
  svg(
    'g',
    null,
    paper(),
    svg('rect', { class: 'card-back', x: 4, y: 4, width: 52, height: 76, rx: 3 }),
    shape('card-pattern', 'M8 8H52V76H8ZM30 10 50 42 30 74 10 42ZM30 22 42 42 30 62 18 42ZM30 35 34 42 30 49 26 42Z'),
  );

/** A card as decoration: name it in words beside it. @param {string} card */
export const cardPicture = (card) =>
  svg('svg', { class: 'card-picture', viewBox: '0 0 60 84', 'aria-hidden': true }, cardFace(card));
