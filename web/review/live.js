/** The chance of winning during a game, for whoever may see it. */
import { loadStyle, redraw } from '../lib/dom.js';
import { loadTexts } from '../lib/i18n.js';
import { follow } from '../room/follow.js';
import { chanceCurve } from './curve.js';

/** @import { TableView } from '../protocol.js' */
/** @import { Room } from '../room/room.js' */

const STYLES = ['../replay/chart.css', 'live.css'];

export const loadChanceParts = () =>
  Promise.all([loadTexts('chance'), ...STYLES.map((name) => loadStyle(new URL(name, import.meta.url)))]);

/** @param {HTMLElement} box hidden while the curve is empty @param {number[][]} curve @param {TableView} table */
export function drawChances(box, curve, table) {
  box.hidden = curve.length === 0;
  if (!box.hidden) redraw(box, chanceCurve(curve, table).element);
}

/**
 * @param {HTMLElement} box
 * @param {Room} room
 * @param {AbortSignal} signal
 * @param {(curve: number[][], grew: boolean) => void} [onCurve] `grew` if it only gained the latest turn's point
 */
export async function showChances(box, room, signal, onCurve) {
  await loadChanceParts();
  if (signal.aborted) return;
  /** @type {number[][]} */
  let curve = [];
  let curveOfGame = 0;

  function draw() {
    const { table, you } = room.view;
    const isShown = curveOfGame === table.games && (you === undefined || table.show_chances);
    drawChances(box, isShown ? curve : [], table);
  }

  follow(
    room,
    'chances',
    ({ game, from, points }) => {
      const grew = from > 0 && from === curve.length && points.length === 1;
      [curve, curveOfGame] = [[...curve.slice(0, from), ...points], game];
      draw();
      onCurve?.(curve, grew);
    },
    signal,
  );
  room.watch(draw, signal);
}
