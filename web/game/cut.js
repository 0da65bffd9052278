/** The offer to cut the deck. It lies where the hand will be dealt. */
import { h } from '../lib/dom.js';
import { needTexts, t } from '../lib/i18n.js';

/** @import { GameView } from '../protocol.js' */

needTexts('game');

/** @param {GameView} game @param {(at: number) => void} onCut 0 declines */
export function cutPanel(game, onCut) {
  const depth = h('input', {
    class: 'slider',
    type: 'range',
    min: 1,
    max: game.draw_pile - 1,
    value: Math.floor(game.draw_pile / 2),
    oninput: label,
    'aria-label': t('cut.depth'),
  });
  const cut = h('button', { class: 'button primary cut', onclick: () => onCut(depth.valueAsNumber) });
  function label() {
    cut.textContent = t('cut.at', { count: depth.valueAsNumber });
  }
  label();
  return h(
    'div',
    { class: 'cut-panel', role: 'group', 'aria-label': t('cut.title') },
    depth,
    h('button', { class: 'button no-cut', onclick: () => onCut(0) }, t('cut.decline')),
    cut,
  );
}
