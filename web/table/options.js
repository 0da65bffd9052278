/** The answers on offer, over the board: a marker for each peg, and a tray for the rest. */
import { h, redraw, svg } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { pegIcon, playerName } from '../lib/players.js';
import { distance, ownerOf, polyline } from './board/geometry.js';
import { answersFor, isPeg, proposal } from './choice.js';
import { relocations } from './moves.js';
import { spread } from './spread.js';
import { movesText, pegText, stepText } from './words.js';

/** @import { Board } from './board/board.js' */
/** @import { Point } from './board/geometry.js' */
/** @import { Choice, Option } from './choice.js' */
/** @import { Play } from './moves.js' */
/** @import { Stage } from './stage.js' */
/** @import { Playing } from './table.js' */

/** How near to a peg or a numbered hole a tap on the board counts as a tap on it. */
const REACH = 30;
/** More chips than this would hide much of a phone's board, so there they take the place of the hand. */
const MOST_CHIPS_ON_BOARD = 8;
const PHONE = '(max-width: 500px), (max-height: 500px)';

/** The step that an option stands for. @param {Option} option */
export function stepOf({ actions, depth }) {
  const [play, index] = [/** @type {Play} */ (actions[0]), Math.floor(depth / 2)];
  return { ...play.steps[index], by: play.by[index] };
}

/** Whose side a peg to land on is on; nothing for a peg to move. @param {Playing} view @param {Option} option */
function allegiance({ table, game }, { peg, actions, depth }) {
  if (answersFor(actions[0])[Math.ceil(depth)].kind !== 'target') return '';
  return (ownerOf(peg) - game.turn) % table.teams === 0 ? 'teammate' : 'opponent';
}

/** A ring round a peg; where there is no room for that, round a copy of it. @param {Playing} view @param {Option} option */
function marker(view, option) {
  const { table, game, you } = view;
  const action = proposal(option);
  const play = action?.kind === 'play' ? action : undefined;
  const outcome =
    play && movesText(table, { seat: you?.seat ?? 0, card: play.card, moves: relocations(play, game.pegs) });
  const label = [pegText(table, option.peg, game.pegs[option.peg]), outcome, play?.overshoots && t('ask.overshoot')];
  return {
    attributes: {
      class: `marker ${allegiance(view, option)}`,
      'aria-label': label.filter(Boolean).join('. '),
    },
    content: [pegIcon(table.seats[ownerOf(option.peg)].colour)],
  };
}

/** @param {Playing} view @param {Option} option @param {Option[]} options */
function chip(view, option, options) {
  const { table, game } = view;
  const attributes = { class: `chip wide ${allegiance(view, option)}` };
  if (option.kind === 'discard') return { attributes, content: [t('table.discard')] };
  const seat = ownerOf(option.peg);
  if (option.kind === 'owner')
    return { attributes, content: [pegIcon(table.seats[seat].colour), h('bdi', null, playerName(table, seat))] };
  const step = { ...stepOf(option), from: game.pegs[option.peg] };
  const home = step.to[0] === 'H' && step.from[0] === 'T';
  const distances = options.filter(({ kind }) => kind === 'distance');
  if (distances.length <= 2) return { attributes, content: [stepText(step)] };
  const way = (home || step.by < 0) && t(home ? 'table.home_short' : 'table.back_short');
  return {
    attributes: { class: step.by < 0 ? 'chip backward' : 'chip', 'aria-label': !way && stepText(step) },
    content: [Math.abs(step.by), way && h('small', null, ` ${way}`)],
  };
}

/** A line from a marker to just short of its peg. @param {Point} from @param {Point} to */
function leader(from, to) {
  const share = 1 - 7 / distance(from, to);
  return polyline([from, { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share }]);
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
  const leaders = svg('path');
  const markers = h('div', { class: 'markers' });
  const tray = h('div', { class: 'tray' });
  const element = h(
    'div',
    { class: 'options', role: 'group', 'aria-label': t('table.options') },
    svg('svg', { 'aria-hidden': true }, leaders),
    markers,
    tray,
  );
  const keypad = h('div', { class: 'keypad' });
  /** @type {{view: Playing, choice: Choice} | undefined} */
  let shown;
  let markedKeys = '';

  const anchorOf = (/** @type {number} */ peg) =>
    stage.toPixels(board.geometry.point(peg, shown?.view.game.pegs[peg] ?? 'S'));
  const marked = () => shown?.choice.options.filter(isPeg) ?? [];

  /** @param {string} key */
  function pick(key) {
    const option = shown?.choice.options.find((other) => other.key === key);
    if (option) onPick(option);
  }

  /** Where an answer is on the board: a distance at its landing hole, any other at its peg. @param {Option} option */
  const spotOf = (option) =>
    option.kind === 'distance'
      ? stage.toPixels(board.geometry.point(option.peg, stepOf(option).to))
      : anchorOf(option.peg);

  stage.pane.addEventListener('click', ({ clientX, clientY }) => {
    const { left, top } = stage.element.getBoundingClientRect();
    const away = (/** @type {Option} */ option) => distance(spotOf(option), { x: clientX - left, y: clientY - top });
    const distances = shown?.choice.options.filter(({ kind }) => kind === 'distance') ?? [];
    const [nearest] = [...marked(), ...distances, ...(shown?.choice.unmarked ?? [])].sort((a, b) => away(a) - away(b));
    if (nearest && away(nearest) < REACH) onPick(nearest);
  });

  function arrange() {
    const holder = tray.children.length > MOST_CHIPS_ON_BOARD && matchMedia(PHONE).matches ? keypad : element;
    if (tray.parentNode !== holder) holder.append(tray);
    const buttons = /** @type {HTMLElement[]} */ ([...markers.children]);
    if (!shown || buttons.length === 0) return leaders.removeAttribute('d');
    const { offsetLeft: left, offsetTop: top, offsetWidth, offsetHeight } = tray;
    const anchors = marked().map(({ peg }) => anchorOf(peg));
    const spots = spread(anchors, {
      width: element.clientWidth,
      height: element.clientHeight,
      size: buttons[0].offsetWidth,
      pegs: Object.keys(shown.view.game.pegs).map((peg) => anchorOf(Number(peg))),
      taken:
        offsetWidth && holder === element ? [{ left, top, right: left + offsetWidth, bottom: top + offsetHeight }] : [],
    });
    // A marker that has done its work would only hide the preview, and its rivals would point away from it.
    const { action, taken } = shown.choice;
    const passed = marked().map(
      (option) =>
        Boolean(action) && taken.some((pick) => isPeg(pick) && pick.depth === option.depth && pick.key !== option.key),
    );
    const spent = buttons.map((button) => button.getAttribute('aria-pressed') === 'true');
    spots.forEach((spot, i) => {
      buttons[i].classList.toggle('passed', passed[i]);
      buttons[i].classList.toggle('on-peg', spot === anchors[i]);
      buttons[i].style.left = `${spot.x}px`;
      buttons[i].style.top = `${spot.y}px`;
    });
    leaders.setAttribute(
      'd',
      spots.map((spot, i) => (spot === anchors[i] || spent[i] || passed[i] ? '' : leader(spot, anchors[i]))).join(''),
    );
  }

  return {
    element,
    keypad,
    arrange,

    /** @param {Playing} view @param {Choice} choice */
    show(view, choice) {
      shown = { view, choice };
      const isTaken = (/** @type {string | undefined} */ key) =>
        String(choice.taken.some((taken) => taken.key === key));
      /** @param {Option} option */
      const button = (option) => {
        const { attributes, content } = isPeg(option) ? marker(view, option) : chip(view, option, choice.options);
        const { key, kind } = option;
        return h(
          'button',
          { ...attributes, 'data-key': key, 'data-kind': kind, 'aria-pressed': isTaken(key), onclick: () => pick(key) },
          content,
        );
      };
      const chips = choice.options.filter((option) => !isPeg(option)).sort((a, b) => order(a) - order(b));
      redraw(tray, chips.map(button));
      // Placed markers carry their position, so only a new question may rebuild them.
      const keys = JSON.stringify(marked().map((option) => [option.key, marker(view, option).attributes]));
      if (keys !== markedKeys) redraw(markers, marked().map(button));
      markedKeys = keys;
      for (const child of markers.children)
        child.setAttribute('aria-pressed', isTaken(child.getAttribute('data-key') ?? ''));
      arrange();
    },
  };
}
