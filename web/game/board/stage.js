/** Fits the board to its space, and zooms it. A zoomed board pans by the browser's own scrolling. */
import { h } from '../../lib/dom.js';
import { needTexts, t } from '../../lib/i18n.js';
import { framing } from './framing.js';
import { prefersReducedMotion } from './layout.js';

/** @import { Board } from './board.js' */
/** @import { Subject } from './framing.js' */
/** @import { Point } from './geometry.js' */

needTexts('game');
/** @typedef {ReturnType<typeof createStage>} Stage */

const EASE_MS = 320;
/** @type {Subject} */
const NO_SUBJECT = { points: [], closeIn: false };

/** @param {Board} board @param {() => void} [onShift] called when the board has moved on screen */
export function createStage(board, onShift) {
  const { width, height } = board.geometry;
  const pane = h(
    'div',
    { class: 'stage-pane', role: 'img', 'aria-label': t('table.board'), onscroll: onShift, onpointermove: drag },
    board.element,
  );
  const element = h('div', { class: 'stage' }, pane);
  let zoomedByHand = false;
  let subject = NO_SUBJECT;
  /** Zoom was pressed while this subject was shown, so the board is enlarged even if the subject then doesn't fit. */
  let overruled = false;
  /** Pixels from one hole to the next. */
  let gap = 1;

  function fit() {
    const room = { width: element.clientWidth, height: element.clientHeight };
    const frame = framing(board.geometry, room, overruled ? NO_SUBJECT : subject, zoomedByHand);
    gap = frame.gap;
    element.classList.toggle('zoomed', frame.zoomed);
    if (frame.zoomed) pane.tabIndex = 0;
    else pane.removeAttribute('tabindex');
    board.resize(gap);
    if (frame.centre) {
      const { x, y } = toPixels(frame.centre);
      pane.scrollBy(x - room.width / 2, y - room.height / 2);
    }
    onShift?.();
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
    /** A length on the board, in pixels. @param {number} length */
    scaled: (length) => length * gap,

    /** @param {Point} point */
    reveal(point) {
      if (zoomedByHand) eased(() => panTo(point));
    },

    /** @param {Subject} next */
    keepInSight(next) {
      if (JSON.stringify(next) === JSON.stringify(subject)) return;
      [subject, overruled] = [next, false];
      eased(fit);
    },

    /** @param {Point} point where to look, unless a move is being chosen */
    toggleZoom(point) {
      overruled = zoomedByHand = !zoomedByHand;
      eased(() => {
        fit();
        if (zoomedByHand) panTo(subject.points[0] ?? point);
      });
    },

    destroy: () => observer.disconnect(),
  };
}
