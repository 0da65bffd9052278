/** Asks for a review until the server has made it. */
import { h, redraw } from '../../lib/dom.js';
import { errorText } from '../../lib/errors.js';
import { needTexts, t } from '../../lib/i18n.js';
import { askUntilAnswered } from '../../lib/poll.js';
import { needStyles } from '../../lib/styles.js';
import { api } from '../../net/api.js';

/** @import { Review, ReviewProgress } from '../../protocol.js' */
/** @import { Room } from '../../net/room/room.js' */

needStyles(import.meta.url, 'review.css');
needTexts('review');

const PAUSE_MS = 700;
const PAUSE_AFTER_FAILURE_MS = 5000;
const PASSING_FAILURES = ['offline', 'unavailable', 'rate_limited'];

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
  let pauseMs = PAUSE_MS;

  /** @returns {Promise<Review | null | undefined>} `null` if it is refused for good */
  async function ask() {
    try {
      /** @type {Review | ReviewProgress} */
      const answer = await api(`tables/${code}/games/${game}/review`, { token });
      if ('turns' in answer) return answer;
      say(t('review.making'));
      if (answer.done > 0) Object.assign(bar, { max: answer.total, value: answer.done });
      pauseMs = PAUSE_MS;
    } catch (/** @type {any} */ error) {
      say(errorText(error));
      pauseMs = PAUSE_AFTER_FAILURE_MS;
      if (PASSING_FAILURES.includes(error.code)) return;
      bar.remove();
      return null;
    }
  }
  return (await askUntilAnswered(ask, () => pauseMs, signal)) ?? undefined;
}
