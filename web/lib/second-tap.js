/**
 * Makes the second half of a double tap harmless. After each tap, an invisible shield covers that spot for a moment,
 * so that whatever appears or moves there can't be pressed by mistake. The rest of the screen answers at once.
 */

const DOUBLE_TAP_MS = 500;
/** Less than anyone needs to see a new control and aim at it. */
const REACTION_MS = 350;
/** What appears later than this is no longer taken for the tap's result. */
const RESULT_MS = 2000;
/** A touch's `click` follows its `pointerup`, and must still find the shield. */
const RELEASE_MS = 60;
/** Of `.tap-shield`, in pixels. */
const RADIUS = 32;
/** Double clicks select text, and `data-repeats` marks a control that is meant to be tapped in quick succession. */
const UNSHIELDED = 'input, textarea, select, code, [data-repeats]';

/** @type {HTMLElement | undefined} */
let shield;
/** @type {MouseEvent | undefined} */
let shieldedTap;
let tappedAt = -Infinity;
let shieldedUntil = 0;
let timer = 0;

export function guardSecondTaps() {
  const element = (shield = document.createElement('div'));
  element.className = 'tap-shield';
  const onPress = (/** @type {Event} */ event) => {
    event.stopPropagation();
    // The focus stays where the first tap left it.
    if (event.type === 'mousedown') event.preventDefault();
    if (event.type === 'pointerdown') keepShield(RESULT_MS);
  };
  for (const type of ['pointerdown', 'mousedown', 'click']) element.addEventListener(type, onPress);
  for (const type of ['pointerup', 'pointercancel']) addEventListener(type, () => keepShield(RELEASE_MS), true);
  addEventListener('click', onTap, true);
  // A key that is held down would press one control after another, as the focus moves on.
  addEventListener('keydown', (event) => event.repeat && event.key === 'Enter' && event.preventDefault(), true);
}

/**
 * A slow device may be so busy with the first tap that the second, though made in time, arrives after the shield has gone.
 * @param {MouseEvent} event
 */
const isLateSecondTap = ({ timeStamp, clientX, clientY }) =>
  shieldedTap &&
  performance.now() >= shieldedUntil &&
  timeStamp - shieldedTap.timeStamp < DOUBLE_TAP_MS &&
  Math.hypot(clientX - shieldedTap.clientX, clientY - shieldedTap.clientY) < RADIUS;

/** @param {MouseEvent} event */
function onTap(event) {
  const { target, detail, clientX, clientY } = event;
  if (!shield || target === shield) return;
  const byPointer = detail > 0;
  if (byPointer && isLateSecondTap(event)) {
    event.preventDefault();
    return event.stopPropagation();
  }
  shieldedTap = byPointer && target instanceof Element && !target.closest(UNSHIELDED) ? event : undefined;
  tappedAt = shieldedTap ? performance.now() : -Infinity;
  shield.style.left = `${clientX}px`;
  shield.style.top = `${clientY}px`;
  shieldedUntil = tappedAt + DOUBLE_TAP_MS;
  placeShield();
}

/** Call it when the last tap's result appears late: a dialog, a screen, or the server's answer. */
export function renewShield() {
  const now = performance.now();
  if (now - tappedAt < RESULT_MS) shieldedUntil = Math.max(shieldedUntil, now + REACTION_MS);
  placeShield();
}

function placeShield() {
  if (!shield) return;
  if (performance.now() >= shieldedUntil) return shield.remove();
  // Nothing outside the topmost modal dialog can cover it.
  const layer = [...document.querySelectorAll('dialog[open]')].pop() ?? document.body;
  if (shield.parentNode !== layer) layer.append(shield);
  keepShield(0);
}

/** @param {number} leastMs */
function keepShield(leastMs) {
  if (!shield?.isConnected) return;
  clearTimeout(timer);
  timer = setTimeout(() => shield?.remove(), Math.max(leastMs, shieldedUntil - performance.now()));
}
