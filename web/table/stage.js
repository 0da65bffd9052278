/** Fits the board to its space, and zooms it. A zoomed board pans by the browser's own scrolling. */
import { h } from '../lib/dom.js';
import { t } from '../lib/i18n.js';

/** @import { Board } from './board/board.js' */
/** @import { Point } from './board/geometry.js' */
/** @typedef {ReturnType<typeof createStage>} Stage */

/** @param {Board} board @param {() => void} [onShift] called when the board has moved on screen */
export function createStage(board, onShift) {
  const { width, height, size } = board.geometry;
  const pane = h(
    'div',
    { class: 'stage-pane', role: 'img', 'aria-label': t('table.board'), onscroll: onShift, onpointermove: drag },
    board.element,
  );
  const element = h('div', { class: 'stage' }, pane);
  let zoomed = false;
  let scale = 1;

  function fit() {
    scale = Math.min(element.clientWidth / width, element.clientHeight / height) * (zoomed ? 1 + size / 5 : 1);
    board.element.style.width = `${Math.floor(width * scale)}px`;
    board.element.style.height = `${Math.floor(height * scale)}px`;
    onShift?.();
  }

  /** @param {PointerEvent} event */
  function drag({ pointerType, buttons, movementX, movementY }) {
    if (pointerType === 'mouse' && buttons === 1) pane.scrollBy(-movementX, -movementY);
  }

  /** A point of the board, in pixels from the stage's corner. @param {Point} point */
  const toPixels = ({ x, y }) => ({
    x: board.element.offsetLeft - pane.scrollLeft + (x + width / 2) * scale,
    y: board.element.offsetTop - pane.scrollTop + (y + height / 2) * scale,
  });

  /** Pans to a point, unless it is well in sight. @param {Point} point */
  function reveal(point) {
    if (!zoomed) return;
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
    reveal,
    isZoomed: () => zoomed,
    /** @param {Point} focus */
    toggleZoom(focus) {
      zoomed = !zoomed;
      element.classList.toggle('zoomed', zoomed);
      if (zoomed) pane.tabIndex = 0;
      else pane.removeAttribute('tabindex');
      fit();
      reveal(focus);
    },
    destroy: () => observer.disconnect(),
  };
}
