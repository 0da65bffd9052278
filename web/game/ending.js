/** How long the winning move stays in sight before the result takes room from the board. */
const LAST_LOOK_MS = 800;

/**
 * Makes a function to call whenever a finished game is drawn. It reports once that the last move has been seen.
 * @param {import('./types.js').Settings['onEndShown']} onEndShown
 * @returns {(game: number, isActingOut: boolean) => void}
 */
export function endReporter(onEndShown) {
  let pause = 0;
  let reported = false;
  return (game, isActingOut) => {
    if (isActingOut) pause = LAST_LOOK_MS;
    if (isActingOut || reported) return;
    reported = true;
    setTimeout(() => onEndShown?.(game), pause);
  };
}
