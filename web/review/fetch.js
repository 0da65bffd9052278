/** Asks for a review until the server has made it. */
import { h, loadStyle, redraw } from '../lib/dom.js';
import { errorText } from '../lib/errors.js';
import { loadTexts, t } from '../lib/i18n.js';
import { api } from '../net/api.js';

/** @import { Review, ReviewProgress } from '../protocol.js' */
/** @import { Room } from '../room/room.js' */

const STYLES = [
  '../table/cards.css',
  '../table/board/board.css',
  '../replay/chart.css',
  '../replay/replay.css',
  'review.css',
];
const PAUSE_MS = 700;
const PAUSE_AFTER_FAILURE_MS = 5000;
const PASSING_FAILURES = ['offline', 'unavailable', 'rate_limited'];

export const loadParts = () =>
  Promise.all([
    loadTexts('review'),
    loadTexts('chance'),
    ...STYLES.map((name) => loadStyle(new URL(name, import.meta.url))),
  ]);

/**
 * Shows the progress in `box` meanwhile. Resolves with nothing if it is aborted, or refused for good.
 * @param {Room} room
 * @param {number} game counted from 1
 * @param {HTMLElement} box
 * @param {AbortSignal} signal
 * @returns {Promise<Review | undefined>}
 */
export async function fetchReview({ code, token }, game, box, signal) {
  const status = h('p', { role: 'status' }, t('review.making'));
  const bar = h('progress', { 'aria-label': t('review.making') });
  redraw(box, h('div', { class: 'review-wait' }, status, bar));
  const say = (/** @type {string} */ text) => status.textContent === text || (status.textContent = text);
  while (!signal.aborted) {
    let pause = PAUSE_MS;
    try {
      /** @type {Review | ReviewProgress} */
      const answer = await api(`tables/${code}/games/${game}/review`, { token });
      if ('turns' in answer) return signal.aborted ? undefined : answer;
      say(t('review.making'));
      if (answer.done > 0) Object.assign(bar, { max: answer.total, value: answer.done });
    } catch (/** @type {any} */ error) {
      say(errorText(error));
      if (!PASSING_FAILURES.includes(error.code)) return void bar.remove();
      pause = PAUSE_AFTER_FAILURE_MS;
    }
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}
