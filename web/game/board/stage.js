/** Fits the board to its space, and zooms it. A zoomed board pans by the browser's own scrolling. */
import { h } from '../../lib/dom.js';
import { needTexts, t } from '../../lib/i18n.js';
import { prefersReducedMotion } from './layout.js';

/** @import { Board } from './board.js' */
/** @import { Point } from './geometry.js' */

needTexts('game');
/** @typedef {ReturnType<typeof createStage>} Stage */

/** Holes that are fewer pixels apart than this are hard to count, so a move on them gets a close-up. */
const SMALL_GAP = 16;
const CLOSE_UP_GAP = 20.5;
/** The height of the row of choices that lies along the top or the bottom of a zoomed board. */
const TRAY_HEIGHT = 56;
const EASE_MS = 320;

/** @param {Point[]} points */
function boundsOf(points) {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  return { x: (left + right) / 2, y: (top + bottom) / 2, width: right - left, height: bottom - top };
}

/** @param {Board} board @param {() => void} [onShift] called when the board has moved on screen */
export function createStage(board, onShift) {
  const { width, height, size } = board.geometry;
  const pane = h(
    'div',
    { class: 'stage-pane', role: 'img', 'aria-label': t('table.board'), onscroll: onShift, onpointermove: drag },
    board.element,
  );
  const element = h('div', { class: 'stage' }, pane);
  let zoomedByHand = false;
  /** @type {Point[][]} */
  let subjects = [];
  /** Pixels from one hole to the next. */
  let gap = 1;

  function fit() {
    const whole = Math.min(element.clientWidth / width, element.clientHeight / height);
    const closeUp = subjects.length > 0 && whole < SMALL_GAP;
    const zoomed = zoomedByHand || closeUp;
    gap = zoomed ? Math.max(CLOSE_UP_GAP, zoomedByHand ? whole * (1 + size / 5) : 0) : whole;
    element.classList.toggle('zoomed', zoomed);
    if (zoomed) pane.tabIndex = 0;
    else pane.removeAttribute('tabindex');
    board.resize(gap);
    if (zoomed && subjects.length > 0) centreSubject();
    onShift?.();
  }

  function centreSubject() {
    const boxes = subjects.map(boundsOf);
    const fits = (/** @type {{width: number, height: number}} */ box) =>
      (box.width + 2) * gap <= pane.clientWidth && (box.height + 2) * gap <= pane.clientHeight - TRAY_HEIGHT;
    const box = boxes.find(fits) ?? boxes[boxes.length - 1];
    const trayAtTop = box.y > 0;
    element.classList.toggle('tray-at-top', trayAtTop);
    const { x, y } = toPixels(box);
    pane.scrollBy(x - pane.clientWidth / 2, y - (pane.clientHeight + (trayAtTop ? TRAY_HEIGHT : -TRAY_HEIGHT)) / 2);
  }

  /**
   * Changes the view at once, so that taps find everything in its new place, and lets the picture catch up.
   * @param {() => void} change
   */
  function eased(change) {
    const before = board.layers[0].getBoundingClientRect();
    change();
    const after = board.element.getBoundingClientRect();
    const [dx, dy, scale] = [before.left - after.left, before.top - after.top, before.width / after.width];
    const moved = Math.hypot(dx, dy, before.width - after.width) > 1;
    if (!moved || !before.width || prefersReducedMotion()) return;
    const transform = [`translate(${dx}px,${dy}px) scale(${scale})`, 'none'];
    for (const layer of board.layers) layer.animate({ transform }, { duration: EASE_MS, easing: 'ease-out' });
  }

  /** @param {PointerEvent} event */
  function drag({ pointerType, buttons, movementX, movementY }) {
    if (pointerType === 'mouse' && buttons === 1) pane.scrollBy(-movementX, -movementY);
  }

  /** A point of the board, in pixels from the stage's corner. @param {Point} point */
  const toPixels = ({ x, y }) => ({
    x: board.element.offsetLeft - pane.scrollLeft + (x + width / 2) * gap,
    y: board.element.offsetTop - pane.scrollTop + (y + height / 2) * gap,
  });

  /** Pans to a point, unless it is well in sight. @param {Point} point */
  function panTo(point) {
    const { x, y } = toPixels(point);
    const [dx, dy] = [x - pane.clientWidth / 2, y - pane.clientHeight / 2];
    if (Math.abs(dx) > pane.clientWidth * 0.4 || Math.abs(dy) > pane.clientHeight * 0.4) pane.scrollBy(dx, dy);
  }

  const observer = new ResizeObserver(fit);
  observer.observe(element);

  return {
    element,
    pane,
    toPixels,
    isZoomedByHand: () => zoomedByHand,
    hasSmallHoles: () => gap < SMALL_GAP,

    /** @param {Point} point */
    reveal(point) {
      if (zoomedByHand) eased(() => panTo(point));
    },

    /** Shows the first of these groups of points that fits, or the last; with none, the whole board. @param {Point[][]} groups */
    closeUp(groups) {
      if (JSON.stringify(groups) === JSON.stringify(subjects)) return;
      subjects = groups;
      eased(fit);
    },

    /** @param {Point} point where to look, unless a move is being chosen */
    toggleZoom(point) {
      zoomedByHand = !zoomedByHand;
      eased(() => {
        fit();
        if (subjects.length === 0) panTo(point);
      });
    },

    destroy: () => observer.disconnect(),
  };
}
