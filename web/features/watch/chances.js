/** The chance of winning during a game, for whoever may see it. */
import { chanceCurve } from '../../game/record/curve.js';
import { redraw } from '../../lib/dom.js';
import { needStyles } from '../../lib/styles.js';
import { follow } from '../../net/room/follow.js';

/** @import { TableView } from '../../protocol.js' */
/** @import { Room } from '../../net/room/room.js' */

needStyles(import.meta.url, 'chances.css');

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
export function showChances(box, room, signal, onCurve) {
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
