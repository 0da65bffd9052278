/** Shortcuts, and a focus that follows the turn, so that Enter alone can play it. */

/** @import { TurnState } from './turn.js' */

/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
/** @type {Record<string, string>} */
const LETTERS = { h: '.hint', l: '.log', r: '.recap', z: '.zoom' };
const NEXT_CONTROLS = [
  '.hand-cover button',
  '.cut',
  '.confirm:enabled:not([hidden])',
  '.tray [aria-pressed=false]:not([data-kind=discard])',
  '.options [aria-pressed=false]',
  '.tray [aria-pressed=false]',
  '.hand [aria-pressed=true]',
  '.hand .playable',
  '.hand-card',
];

/** Whether keys are meant for something else: a dialog, the chat or a text field. */
const isBusyElsewhere = () =>
  Boolean(document.querySelector('dialog[open]') ?? document.activeElement?.closest('.chat, input:not([type=range])'));

/** Moves the focus to what the turn needs next. @param {HTMLElement} game */
export function focusNext(game) {
  if (isBusyElsewhere()) return;
  const [next] = NEXT_CONTROLS.flatMap((selector) => game.querySelector(selector) ?? []);
  // Scrolling to it would take the lesson away before it is read.
  if (next instanceof HTMLElement) next.focus({ preventScroll: game.classList.contains('with-lesson') });
}

/**
 * A digit names a distance while a move is being counted out, and otherwise a card.
 * @param {HTMLElement} game
 * @param {TurnState} turn
 * @param {number} digit
 * @param {boolean} isBackward a minus sign came before it
 */
function pressDigit(game, turn, digit, isBackward) {
  const { options, taken, folded } = turn.choice();
  if (folded) return;
  const counting = [...options, ...taken.slice(2)].some(({ depth, kind }) => kind === 'distance' || depth >= 2);
  if (!counting) return click(game.querySelectorAll('.hand-card')[digit - 1]);
  // A digit stands for each number that ends in it, whichever way that goes. Each further press takes the next.
  const chips = [...game.querySelectorAll(`.chip[data-count$="${digit}"]${isBackward ? '[data-way=back]' : ''}`)];
  const picked = chips.findIndex((chip) => turn.state().picks.some(({ key }) => key === chip.getAttribute('data-key')));
  click(chips[(picked + 1) % chips.length]);
}

/** @param {Element | null | undefined} control */
function click(control) {
  if (control instanceof HTMLElement) control.click();
}

/** @param {HTMLElement} game @param {HTMLElement} from @param {number} step */
function moveFocus(game, from, step) {
  const selector = from.matches('.hand-card')
    ? '.hand-card'
    : '.marker[aria-pressed=false], .chip, .confirm:enabled:not([hidden])';
  const controls = [...game.querySelectorAll(selector)];
  const next = controls.at((controls.indexOf(from) + step) % controls.length);
  if (next instanceof HTMLElement) next.focus();
  else focusNext(game);
}

/**
 * @param {HTMLElement} game
 * @param {TurnState} turn
 * @param {AbortSignal} signal
 */
export function listenForKeys(game, turn, signal) {
  let latest = '';

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || !(target instanceof HTMLElement)) return;
    if (isBusyElsewhere() || target.closest('.chat') || game.dataset.phase === 'over') return;
    const before = latest;
    // Some layouts need Shift for a digit.
    if (key !== 'Shift') latest = key;
    const tool = LETTERS[key.toLowerCase()];
    if (key === 'Escape') turn.back();
    else if (/^\d$/.test(key)) pressDigit(game, turn, Number(key), before === '-');
    else if (tool) click(game.querySelector(`.controls ${tool}:not([hidden])`));
    else if (key in ARROWS && !target.matches('.stage-pane, input')) {
      moveFocus(game, target, ARROWS[key]);
      event.preventDefault();
    }
  }
  addEventListener('keydown', onKey, { signal });

  // The focus moves by itself, and its ring would puzzle someone who only taps.
  game.classList.add('by-pointer');
  for (const type of ['keydown', 'pointerdown']) {
    addEventListener(type, () => game.classList.toggle('by-pointer', type === 'pointerdown'), {
      signal,
      capture: true,
    });
  }
}
