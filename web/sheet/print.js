/** A sheet on one page, with the board, for a wooden table. */

import { COME_OUT, IN_SPOT, measureBoard, PEGS_EACH, polyline, SIDE } from '../game/board/geometry.js';
import { rulesContent } from '../game/words/rules-card.js';
import { h, svg } from '../lib/dom.js';
import { needTexts, t } from '../lib/i18n.js';
import { printPage } from '../lib/print.js';
import { adoptSheet } from '../lib/sheet/adopt.js';
import { ruleSentence } from '../lib/sheet/differences.js';
import { needStyles } from '../lib/styles.js';
import { readSheet } from './reading.js';

/** @import { Point } from '../game/board/geometry.js' */

needStyles(import.meta.url, 'print.css');
needTexts('sheet');

const LETTERS_AT_FULL_SIZE = 1750;
/** Wooden tables need these said even when they are as in the standard game. */
const ALWAYS_SAID = { decks: 0, jokers: 2, draw: 'before' };

/** The board in outline, with the parts of its nearest side named. @param {number} size */
function boardDiagram(size) {
  const { seats, holes, at, point, corner, rim, grow, width, height } = measureBoard(size, 0);
  const letters = width / 24;
  const hole = (/** @type {Point} */ { x, y }) => svg('circle', { cx: x, cy: y, r: 0.3 * grow });
  const spots = seats.flatMap((seat) => [at(seat, IN_SPOT, 0), at(seat, COME_OUT, 0)]);
  /** @param {string} part @param {Point} to @param {Point} from where its name stands @param {boolean} [isAbove] */
  const label = (part, to, from, isAbove) => [
    svg('path', { d: polyline([to, from]) }),
    svg('text', { x: from.x, y: from.y + (isAbove ? -0.3 : 0.9) * letters }, t(`sheet.label.${part}`)),
  ];
  const [below, above] = [-rim - 0.6 * letters, 5.6 * grow];
  const arrow = [
    at(0, 14, below),
    at(0, 18, below),
    at(0, 17.3, below + 0.5),
    at(0, 18, below),
    at(0, 17.3, below - 0.5),
  ];
  return svg(
    'svg',
    {
      viewBox: `${-width / 2 - letters} ${-height / 2} ${width + 3 * letters} ${height + 3 * letters}`,
      'font-size': letters,
    },
    svg('path', { d: `${polyline(seats.map((seat) => corner(seat, -rim)))}Z` }),
    holes.map(hole),
    svg('g', { class: 'spots' }, spots.map(hole)),
    svg('path', { d: polyline(arrow) }),
    label('start', point(PEGS_EACH - 2, 'S'), at(0, SIDE * 0.68, above), true),
    label('home', point(0, 'H4'), at(0, SIDE * 0.36, above), true),
    label('come_out', at(0, COME_OUT, 0), at(0, COME_OUT + 1, below)),
    label('in_spot', at(0, IN_SPOT, 0), at(0, IN_SPOT, below - letters)),
    label('corner', at(0, 0, 0), at(0, -0.4, below)),
  );
}

/** @param {{rules: import('../protocol.js').Sheet, size: number}} sheet */
export async function printSheet({ rules, size }) {
  const [{ powers }] = await Promise.all([readSheet(rules), adoptSheet(rules)]);
  const [cards, others] = rulesContent({ rules, size, powers });
  const usual = Object.entries(ALWAYS_SAID).filter(([key]) => !(key in rules));
  const dealing = [
    t('sheet.deal'),
    rules.hand ? '' : t('sheet.dealt'),
    ...usual.map(([key, value]) => ruleSentence(key, value, size)),
  ].join(' ');
  const heading = h(
    'header',
    null,
    h('h1', null, rules.name ?? t('app.name')),
    h('p', null, rules.name ? t('app.name') : t('sheet.title')),
  );
  const page = h(
    'article',
    { class: 'printed printed-sheet rules-card' },
    heading,
    h('div', null, boardDiagram(size), cards),
    h('div', null, h('p', null, dealing), others),
  );
  // The room that text takes grows as the square of its size at least. The exponent leaves a margin.
  const scale = Math.min(1, (LETTERS_AT_FULL_SIZE / (page.textContent ?? '').length) ** 0.56);
  page.style.setProperty('--scale', String(scale));
  printPage(page);
}
