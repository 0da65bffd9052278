/** Shortcuts, and a focus that follows the turn, so that Enter alone can play it. */

/** @import { TurnState } from './turn.js' */

/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** Whether the player is busy elsewhere, as in the chat or a dialog. @param {HTMLElement} game */
function isElsewhere(game) {
  const focused = document.activeElement;
  const idle = !focused || focused === document.body || focused.getAttribute('tabindex') === '-1';
  return Boolean(document.querySelector('dialog[open]')) || !(idle || game.contains(focused));
}

/** Moves the focus to what the turn needs next. @param {HTMLElement} game */
export function focusNext(game) {
  if (isElsewhere(game)) return;
  const next = [
    '.cut',
    '.confirm:enabled:not([hidden])',
    '.tray [aria-pressed=false]:not([data-kind=discard])',
    '.options [aria-pressed=false]',
    '.hand [aria-pressed=true]',
    '.hand .playable',
    '.hand-card',
  ].flatMap((selector) => game.querySelector(selector) ?? []);
  /** @type {HTMLElement | undefined} */ (next[0])?.focus();
}

/**
 * @param {HTMLElement} game
 * @param {TurnState} turn
 * @param {AbortSignal} signal
 */
export function listenForKeys(game, turn, signal) {
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || isElsewhere(game)) return;
    if (!(target instanceof HTMLElement) || target.matches('input')) return;
    // A held key must not run through a whole turn.
    if (event.repeat && key === 'Enter') return event.preventDefault();
    if (key === 'Escape') return turn.back();
    const shortcut = /^[1-6]$/.test(key)
      ? `[data-key=card-${Number(key) - 1}]`
      : { h: '.hint', l: '.log', r: '.recap', z: '.zoom' }[key];
    const button = shortcut && game.querySelector(`button${shortcut}:not([hidden])`);
    if (button instanceof HTMLElement) button.click();
    else if (key in ARROWS && !target.matches('.stage-pane')) {
      const ring = [
        ...game.querySelectorAll(
          target.matches('.hand-card')
            ? '.hand-card'
            : '.marker[aria-pressed=false], .chip, .confirm:enabled:not([hidden])',
        ),
      ];
      const next = ring.at((ring.indexOf(target) + ARROWS[key]) % ring.length);
      if (next instanceof HTMLElement) next.focus();
      else focusNext(game);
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
