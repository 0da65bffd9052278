/** One side of the board, where a few turns play themselves to show what the game is. */

import { h, svg } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { COLOUR_SHAPES } from '../lib/players.js';

/** @import { Colour } from '../protocol.js' */
/** @typedef {[along: number, inward: number]} Hole */

const STEP_MS = 320;
const PAUSE_MS = 900;
const CAP = 'M-19 12-22-8Q-29-8-31-2Q-27-24-10-5Q-9-20 0-28Q9-20 10-5Q27-24 31-2Q29-8 22-8L19 12Z';

/** @type {(...along: number[]) => Hole[]} */
const track = (...along) => along.map((hole) => [hole, 0]);
/** @type {Hole[]} */
const HOME = [[3, 1], [3, 2], [3, 3], [4, 3], [5, 3]]; // prettier-ignore
/** @type {Hole[]} */
const START = [[8, 1.4], [7, 2.3], [8, 2.3], [9, 2.3], [8, 3.2]]; // prettier-ignore
/** @type {Hole} */
const ELSEWHERE = [14, 6];

/** @type {Record<string, [Colour, Hole]>} */
const PEGS = {
  first: ['red', [8, 0]],
  second: ['red', [0, 0]],
  waiting: ['red', START[2]],
  last: ['red', START[4]],
  arrived: ['red', HOME[4]],
  blue: ['blue', [13, 0]],
  yellow: ['yellow', [16, 0]],
  green: ['green', ELSEWHERE],
};

/** @type {{card: string, moves: Record<string, Hole[]>}[]} */
const TURNS = [
  { card: '5', moves: { first: track(9, 10, 11, 12, 13), blue: [ELSEWHERE] } },
  { card: 'JOKER', moves: { green: track(13), first: [START[0]] } },
  { card: '6', moves: { second: [...track(1, 2, 3), ...HOME.slice(0, 3)] } },
  { card: 'K', moves: { first: track(8) } },
];

/** @param {Hole} hole */
const point = ([along, inward]) => [365 - 17 * along, 70 - 17 * inward];

/** @param {Hole[]} holes */
const dots = (holes) => holes.map((hole) => `M${point(hole)}h0`).join('');

/** @param {string} card */
const cardFace = (card) =>
  svg(
    'g',
    { class: 'demo-card' },
    svg('rect', { x: 1, y: 4, width: 56, height: 78, rx: 6 }),
    card === 'JOKER'
      ? svg('path', { fill: '#6b3a9c', d: CAP, transform: 'translate(29 48)scale(.75)' })
      : [
          svg('text', { x: 29, y: 41 }, card),
          svg('path', { d: COLOUR_SHAPES.red, transform: 'translate(29 61)scale(12)' }),
        ],
  );

/** @param {Colour} colour */
const pegHead = (colour) =>
  svg(
    'g',
    { class: 'demo-peg', 'data-colour': colour },
    svg('circle', { r: 7.8 }),
    svg('path', { d: COLOUR_SHAPES[colour], transform: 'scale(4.4)' }),
  );

const wood = () => [
  svg('rect', { fill: '#8a5a2b', x: 64, y: 8, width: 313, height: 78, rx: 9 }),
  svg('rect', { fill: '#e0b070', x: 64, y: 3, width: 313, height: 79, rx: 9 }),
  svg('path', { class: 'grain', d: 'M70 16q70-4 150 0t150-1M72 36q90 4 160 0t140 1M70 55q60-3 140 0t160-1' }),
  svg('path', { class: 'inlay', d: `M${[...track(3), ...HOME].map(point).join('L')}${dots([...START, ...track(8)])}` }),
  svg('path', { class: 'holes', d: dots([...track(...Array(18).keys()), ...HOME, ...START]) }),
];

/**
 * A tap stops or starts it. For someone who prefers less motion it starts still.
 * @param {AbortSignal} signal
 */
export function demo(signal) {
  const pegs = Object.fromEntries(Object.entries(PEGS).map(([id, [colour]]) => [id, pegHead(colour)]));
  const pile = svg('g');
  /** @type {(id: string, hole: Hole) => void} */
  const put = (id, hole) => pegs[id].style.setProperty('transform', `translate(${point(hole).join('px,')}px)`);

  /** Makes one change at a time, and yields how long to wait after it. */
  function* play() {
    for (;;) {
      for (const [id, [, hole]] of Object.entries(PEGS)) put(id, hole);
      for (const { card, moves } of TURNS) {
        pile.replaceChildren(cardFace(card));
        yield PAUSE_MS;
        for (const [id, holes] of Object.entries(moves)) {
          for (const hole of holes) {
            put(id, hole);
            yield STEP_MS;
          }
        }
        yield PAUSE_MS;
      }
    }
  }

  const changes = play();
  let timer = 0;
  const advance = () => (timer = setTimeout(advance, changes.next().value ?? 0));
  /** @param {boolean} paused */
  function setPaused(paused) {
    pause.setAttribute('aria-pressed', String(paused));
    clearTimeout(timer);
    if (!paused && !signal.aborted) timer = setTimeout(advance, PAUSE_MS);
  }
  /** @type {HTMLElement} */
  const pause = h('button', {
    'aria-label': t('home.demo.pause'),
    onclick: () => setPaused(pause.getAttribute('aria-pressed') === 'false'),
  });
  changes.next();
  setPaused(matchMedia('(prefers-reduced-motion: reduce)').matches);
  signal.addEventListener('abort', () => clearTimeout(timer));
  const picture = svg('svg', { viewBox: '0 0 378 88', 'aria-hidden': true }, wood(), pile, Object.values(pegs));
  return h('figure', { class: 'demo' }, picture, pause);
}
