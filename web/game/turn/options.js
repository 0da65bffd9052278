/** The answers on offer: a marker on the board for each peg, and a tray for the rest. */
import { h, redraw } from '../../lib/dom.js';
import { needTexts, t } from '../../lib/i18n.js';
import { pegIcon } from '../../lib/players.js';
import { needStyles } from '../../lib/styles.js';
import { distance, ownerOf } from '../board/geometry.js';
import { placeText } from '../words/words.js';
import { isPeg, stepOf } from './choice.js';
import { pegLabel } from './labels.js';
import { createMarkers } from './markers.js';
import { ringOf } from './marks.js';
import { chip, needsRows, trayOrder } from './tray.js';

/** @import { Board } from '../board/board.js' */
/** @import { Choice, Option } from './choice.js' */
/** @import { Stage } from '../board/stage.js' */
/** @import { Playing } from '../types.js' */

needStyles(import.meta.url, 'options.css');
needTexts('game', 'moves');

/** How near to a peg or a numbered hole a tap on the board counts as a tap on it. */
const REACH = 30;

/** Its words show only while its peg is out of sight. @param {Playing} view @param {Option} option */
function marker(view, option) {
  const { table, game } = view;
  return {
    attributes: {
      class: `marker ${ringOf(view, option)}`,
      'aria-label': pegLabel(view, option),
    },
    content: [
      pegIcon(table.seats[ownerOf(option.peg)].colour),
      h('span', null, placeText(table, game.pegs[option.peg])),
    ],
  };
}

/**
 * @param {Board} board
 * @param {Stage} stage
 * @param {(option: Option) => void} onPick
 */
export function createOptions(board, stage, onPick) {
  const markers = createMarkers(board, stage);
  const tray = h('div', { class: 'tray', role: 'group', 'aria-label': t('table.options'), hidden: true });
  const element = h('div', { class: 'options', role: 'group', 'aria-label': t('table.pegs') }, markers.elements);
  /** @type {{view: Playing, choice: Choice} | undefined} */
  let shown;

  /** @param {string} key */
  function pick(key) {
    const option = shown?.choice.options.find((other) => other.key === key);
    if (option) onPick(option);
  }

  stage.pane.addEventListener('click', ({ clientX, clientY }) => {
    if (!shown) return;
    const { choice, view } = shown;
    const { left, top } = stage.element.getBoundingClientRect();
    /** A distance is tapped at its landing hole, and any other answer at its peg. @param {Option} option */
    const away = (option) => {
      const { peg } = option;
      const point = isPeg(option)
        ? board.pegs.centre(peg, view.game.pegs)
        : board.geometry.point(peg, stepOf(option).to);
      return distance(stage.toPixels(point), { x: clientX - left, y: clientY - top });
    };
    const onBoard = choice.options.filter((option) => isPeg(option) || option.kind === 'distance');
    const [nearest] = [...onBoard, ...choice.unmarked].sort((a, b) => away(a) - away(b));
    if (nearest && away(nearest) < REACH) onPick(nearest);
  });

  return {
    element,
    tray,
    arrange: () => shown && markers.arrange(shown.choice, shown.view.game.pegs),

    /** @param {Playing} view @param {Choice} choice */
    show(view, choice) {
      shown = { view, choice };
      /** @param {Option} option */
      const button = (option) => {
        const { attributes, content } = isPeg(option) ? marker(view, option) : chip(view, option, choice.options);
        const { key, kind } = option;
        const pressed = String(choice.taken.some((taken) => taken.key === key));
        return h(
          'button',
          { ...attributes, 'data-key': key, 'data-kind': kind, 'aria-pressed': pressed, onclick: () => pick(key) },
          content,
        );
      };
      const chips = choice.options.filter((option) => !isPeg(option)).sort((a, b) => trayOrder(a) - trayOrder(b));
      tray.hidden = chips.length === 0;
      tray.classList.toggle('many', needsRows(chips));
      redraw(tray, chips.map(button));
      markers.show(choice.options.filter(isPeg).map(button));
    },
  };
}
