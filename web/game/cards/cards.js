/** Playing cards, 60 by 84. Suits are paths, as some phones would turn the characters into emoji. */
import { svg } from '../../lib/dom.js';
import { needStyles } from '../../lib/styles.js';
import { picture } from './pictures.js';

needStyles(import.meta.url, 'cards.css');

/** @type {Record<string, string>} */
const SUITS = {
  H: 'M0 9.5C-2 5.5-9 1.5-9-4C-9-10-1.5-11 0-4.5C1.5-11 9-10 9-4C9 1.5 2 5.5 0 9.5Z',
  D: 'M0-10.5Q3.3-4.5 8 0Q3.3 4.5 0 10.5Q-3.3 4.5-8 0Q-3.3-4.5 0-10.5Z',
  S: 'M0-10C2-6 8.5-2.5 8.5 2.5C8.5 7.5 2.5 8.5 .7 4Q1 8.5 3.5 10H-3.5Q-1 8.5-.7 4C-2.5 8.5-8.5 7.5-8.5 2.5C-8.5-2.5-2-6 0-10Z',
  C: 'M-2-1.3A4.4 4.4 0 1 1 2-1.3A4.4 4.4 0 1 1 .7 3.5Q1 8.5 3.5 10H-3.5Q-1 8.5-.7 3.5A4.4 4.4 0 1 1-2-1.3Z',
  // The last letter of JOKER, which has a star.
  R: 'M0-10 2.5-2.5 10 0 2.5 2.5 0 10-2.5 2.5-10 0-2.5-2.5Z',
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

const FIGURES = ['K', 'Q', 'J', 'JOKER'];

/** @param {string} card */
export const rankOf = (card) => (card === 'JOKER' ? card : card.slice(0, -1));

/** @param {string} suit @param {number} x @param {number} y @param {number} scale */
const pip = (suit, x, y, scale) => svg('path', { d: SUITS[suit], transform: `translate(${x} ${y})scale(${scale})` });

const paper = () => svg('rect', { class: 'card-paper', x: 0.5, y: 0.5, width: 59, height: 83, rx: 6 });

/** The mark shows until the figure has loaded and covers it. @param {string} rank @param {string} suit */
const figure = (rank, suit) => [pip(suit, 30, 54, 1.7), picture(rank, 30, 50)];

/** @param {string} rank @param {string} suit */
function pips(rank, suit) {
  if (rank === 'A') return [picture(rank, 30, 53), pip(suit, 30, 53, 1.45)];
  const [rows, ...middle] = PIPS[rank];
  const scale = rows === 4 ? 0.6 : rows === 3 ? 0.7 : 0.78;
  const sides = Array.from({ length: rows }, (_, row) => (2 * row) / (rows - 1) - 1);
  return [
    ...sides.flatMap((y) => [14.5, 45.5].map((x) => pip(suit, x, 54 + y * 19, scale))),
    ...middle.map((y) => pip(suit, 30, 54 + y * 19, scale)),
  ];
}

/** @param {string} card */
export function cardFace(card) {
  const [rank, suit] = [rankOf(card), card.slice(-1)];
  const index =
    card === 'JOKER'
      ? svg('text', { x: 5, y: 18.5, 'font-size': 16, textLength: 50, lengthAdjust: 'spacingAndGlyphs' }, card)
      : [
          svg('text', { x: 5, y: 22.5, 'font-size': 25, 'letter-spacing': -1.5 }, rank),
          FIGURES.includes(rank) && pip(suit, 47, 13.8, 0.85),
        ];
  const middle = FIGURES.includes(rank) ? figure(rank, suit) : pips(rank, suit);
  return svg('g', { class: `card-face suit-${suit}` }, paper(), middle, index);
}

export const cardBack = () =>
  svg(
    'g',
    null,
    paper(),
    svg('rect', { class: 'card-back', x: 3.5, y: 3.5, width: 53, height: 77, rx: 3.5 }),
    picture('back', 30, 42),
  );

/** A card as decoration: name it in words beside it. @param {string} card */
export const cardPicture = (card) =>
  svg('svg', { class: 'card-picture', viewBox: '0 0 60 84', 'aria-hidden': true }, cardFace(card));
