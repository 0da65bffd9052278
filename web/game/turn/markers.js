/** A button for each peg that can be picked: unseen, over the peg's own ring, or else a copy of it nearby with a line to it. */
import { h, redraw, svg } from '../../lib/dom.js';
import { distance, polyline } from '../board/geometry.js';
import { chosenMoves, isPeg } from './choice.js';
import { spread } from './spread.js';

/** @import { Board } from '../board/board.js' */
/** @import { Point } from '../board/geometry.js' */
/** @import { Choice, Option } from './choice.js' */
/** @import { Places } from '../board/moves.js' */
/** @import { Box } from './spread.js' */
/** @import { Stage } from '../board/stage.js' */

/** With holes fewer pixels apart than this, a ringed peg is easily missed, so every marker stands aside. */
const TINY_GAP = 12;

/** A line from a marker to just short of its peg. @param {Point} from @param {Point} to */
function leader(from, to) {
  const share = 1 - 7 / distance(from, to);
  return polyline([from, { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share }]);
}

/** The nearest middle at which something of this size fits its room. @param {number} middle @param {number} size @param {number} room */
const within = (middle, size, room) => Math.max(size / 2, Math.min(middle, room - size / 2));

/** Whether another peg was picked in this one's stead, for a move that is now complete. @param {Option} option @param {Choice} choice */
const isPassedOver = (option, { action, taken }) =>
  Boolean(action) && taken.some((pick) => isPeg(pick) && pick.depth === option.depth && pick.key !== option.key);

/** @param {Board} board @param {Stage} stage */
export function createMarkers(board, stage) {
  const leaders = svg('path');
  const list = h('div', { class: 'markers' });
  let drawn = '';

  /** The stage in pixels, with what markers should keep off. @param {Choice} choice @param {Places} places */
  function roomFor(choice, places) {
    const pegs = Object.keys(places).map((peg) => board.pegs.centre(Number(peg), places));
    const landings = chosenMoves(choice, places).map(({ peg, to }) => board.geometry.point(peg, to));
    const pegWidth = 2 * board.pegs.radius('S');
    /** @param {Box} box */
    const inPixels = (box) => ({
      ...stage.toPixels(box),
      width: stage.scaled(box.width),
      height: stage.scaled(box.height),
    });
    return {
      width: stage.element.clientWidth,
      height: stage.element.clientHeight,
      keptClear: [...pegs, ...landings].map((point) => inPixels({ ...point, width: pegWidth, height: pegWidth })),
      names: board.plateBoxes().map(inPixels),
      holes: board.geometry.holes.map(stage.toPixels),
      aside: stage.scaled(1) < TINY_GAP,
    };
  }

  return {
    elements: [svg('svg', { 'aria-hidden': true }, leaders), list],

    /** @param {HTMLElement[]} buttons one for each peg among the options, in their order */
    show(buttons) {
      // Placed markers carry their position, so only a new question may rebuild them.
      const question = buttons.map((button) => `${button.dataset.key} ${button.getAttribute('aria-label')}`).join();
      if (question !== drawn) redraw(list, buttons);
      drawn = question;
      buttons.forEach((button, i) =>
        list.children[i].setAttribute('aria-pressed', button.getAttribute('aria-pressed') ?? 'false'),
      );
    },

    /** @param {Choice} choice @param {Places} places */
    arrange(choice, places) {
      const options = choice.options.filter(isPeg);
      if (options.length === 0) return leaders.removeAttribute('d');
      const buttons = /** @type {HTMLElement[]} */ ([...list.children]);
      const room = roomFor(choice, places);
      const { width, height } = room;
      const pegs = options.map(({ peg }) => stage.toPixels(board.pegs.centre(peg, places)));
      // A marker that has done its work would only hide the preview, and its rivals would point away from it.
      const passed = options.map((option) => isPassedOver(option, choice));
      const inSight = pegs.map(({ x, y }) => x >= 0 && y >= 0 && x <= width && y <= height);

      /** @param {boolean} worded whether a marker says where its peg is, if that is out of sight */
      function findSpots(worded) {
        buttons.forEach((button, i) => button.classList.toggle('out-of-sight', worded && !passed[i] && !inSight[i]));
        const boxes = pegs.map(({ x, y }, i) => {
          const size = { width: buttons[i].offsetWidth, height: buttons[i].offsetHeight };
          // At the stage's edge a button moves in a little, and still lies over its peg.
          const middle = inSight[i] ? { x: within(x, size.width, width), y: within(y, size.height, height) } : { x, y };
          return { ...middle, ...size };
        });
        return spread(boxes, room).map((spot, i) => ({ ...spot, onPeg: spot === boxes[i] }));
      }

      const worded = findSpots(true);
      const lines = (worded.some(({ hides }) => hides) ? findSpots(false) : worded).map((spot, i) => {
        buttons[i].classList.toggle('passed', passed[i]);
        buttons[i].classList.toggle('on-peg', spot.onPeg);
        buttons[i].style.left = `${spot.x}px`;
        buttons[i].style.top = `${spot.y}px`;
        const isOpen = !passed[i] && buttons[i].getAttribute('aria-pressed') === 'false';
        return isOpen && !spot.onPeg ? leader(spot, pegs[i]) : '';
      });
      leaders.setAttribute('d', lines.join(''));
    },
  };
}
