/** The answers on offer, over the board: a marker for each peg, and a tray for the rest. */
import { h, redraw } from '../../lib/dom.js';
import { needTexts, t } from '../../lib/i18n.js';
import { pegIcon, playerName } from '../../lib/players.js';
import { needStyles } from '../../lib/styles.js';
import { nameText } from '../../lib/widgets.js';
import { distance, ownerOf } from '../board/geometry.js';
import { phoneScreen } from '../board/layout.js';
import { plannedMoves } from '../board/moves.js';
import { movesText, pegText, placeText, sideOf, stepText } from '../words/words.js';
import { answersFor, isPeg, isSwap, proposal, stepOf } from './choice.js';
import { createMarkers } from './markers.js';

/** @import { Board } from '../board/board.js' */
/** @import { Choice, Option } from './choice.js' */
/** @import { Stage } from '../board/stage.js' */
/** @import { Playing } from '../types.js' */

needStyles(import.meta.url, 'options.css');
needTexts('game', 'moves');

/** How near to a peg or a numbered hole a tap on the board counts as a tap on it. */
const REACH = 30;
/** More chips than this would hide much of a phone's board, so there they take the place of the hand. */
const MOST_CHIPS_ON_BOARD = 8;

/** Whether an option is a peg to land on or swap with, or the owner of such pegs. @param {Option} option */
const isTarget = ({ actions, depth }) => answersFor(actions[0])[Math.ceil(depth)].kind === 'target';

/** The class of a target's ring; nothing for a peg to move. @param {Playing} view @param {Option} option */
const ringOf = (view, option) => (!isTarget(option) ? '' : isSwap(option) ? 'swap' : sideOf(view, option.peg));

/** Its words show only while its peg is out of sight. @param {Playing} view @param {Option} option */
function marker(view, option) {
  const { table, game } = view;
  const action = proposal(option);
  const play = action?.kind === 'play' ? action : undefined;
  const name = playerName(table, ownerOf(option.peg));
  const label = [
    `${pegText(table, option.peg, game.pegs[option.peg])}.`,
    isTarget(option) && t(`say.${sideOf(view, option.peg)}`, { name }),
    play && `${movesText(table, game.turn, plannedMoves(play, game.pegs))}.`,
    play?.overshoots && t('ask.overshoot'),
  ];
  return {
    attributes: {
      class: `marker ${ringOf(view, option)}`,
      'aria-label': label.filter(Boolean).join(' '),
    },
    content: [
      pegIcon(table.seats[ownerOf(option.peg)].colour),
      h('span', null, placeText(table, game.pegs[option.peg])),
    ],
  };
}

/** @param {Playing} view @param {Option} option @param {Option[]} options */
function chip(view, option, options) {
  const { table, game } = view;
  const attributes = { class: `chip wide ${ringOf(view, option)}` };
  if (option.kind === 'discard') return { attributes, content: [t('table.discard')] };
  const seat = ownerOf(option.peg);
  if (option.kind === 'owner')
    return { attributes, content: [pegIcon(table.seats[seat].colour), nameText(playerName(table, seat))] };
  const step = { ...stepOf(option), from: game.pegs[option.peg] };
  const home = step.to[0] === 'H' && step.from[0] === 'T';
  const count = { 'data-count': Math.abs(step.by) };
  const distances = options.filter(({ kind }) => kind === 'distance');
  if (distances.length <= 2) return { attributes: { ...attributes, ...count }, content: [stepText(step)] };
  const way = (home || step.by < 0) && t(home ? 'table.home_short' : 'table.back_short');
  return {
    attributes: { class: step.by < 0 ? 'chip backward' : 'chip', 'aria-label': !way && stepText(step), ...count },
    content: [Math.abs(step.by), way && h('small', null, ` ${way}`)],
  };
}

/** Forward before backward, short before long. @param {Option} option */
function order(option) {
  if (option.kind !== 'distance') return 100 + option.peg;
  const { by } = stepOf(option);
  return by < 0 ? 20 - by : by;
}

/**
 * @param {Board} board
 * @param {Stage} stage
 * @param {(option: Option) => void} onPick
 */
export function createOptions(board, stage, onPick) {
  const markers = createMarkers(board, stage);
  const tray = h('div', { class: 'tray', hidden: true });
  const element = h(
    'div',
    { class: 'options', role: 'group', 'aria-label': t('table.options') },
    markers.elements,
    tray,
  );
  const keypad = h('div', { class: 'keypad' });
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

  function arrange() {
    if (!shown) return;
    const { offsetLeft, offsetTop, offsetWidth: width, offsetHeight: height } = tray;
    const trayBox = { x: offsetLeft + width / 2, y: offsetTop + height / 2, width, height };
    markers.arrange(shown.choice, shown.view.game.pegs, width > 0 && !keypad.hasChildNodes() ? [trayBox] : []);
  }

  return {
    element,
    keypad,
    arrange,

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
      const chips = choice.options.filter((option) => !isPeg(option)).sort((a, b) => order(a) - order(b));
      const owners = chips.filter(({ kind }) => kind === 'owner');
      const many = chips.length > MOST_CHIPS_ON_BOARD || owners.length > MOST_CHIPS_ON_BOARD / 2;
      const holder = many && phoneScreen().matches ? keypad : element;
      if (tray.parentNode !== holder) holder.append(tray);
      tray.hidden = chips.length === 0;
      tray.classList.toggle('many', many);
      redraw(tray, chips.map(button));
      markers.show(choice.options.filter(isPeg).map(button));
    },
  };
}
