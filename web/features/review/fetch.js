/** Asks for a review until the server has made it. */
import { creditedTable } from '../../game/record/credits.js';
import { h, redraw } from '../../lib/dom.js';
import { errorText } from '../../lib/errors.js';
import { needTexts, t } from '../../lib/i18n.js';
import { askUntilAnswered } from '../../lib/poll.js';
import { needStyles } from '../../lib/styles.js';
import { api } from '../../net/api.js';

/** @import { GameRecord, Review, ReviewProgress } from '../../protocol.js' */
/** @typedef {Review & {record: GameRecord}} ReviewedGame */
/** @import { Room } from '../../net/room/room.js' */

needStyles(import.meta.url, 'review.css');
needTexts('review');

const PAUSE_MS = 700;
const PAUSE_AFTER_FAILURE_MS = 5000;
const PASSING_FAILURES = ['offline', 'unavailable', 'rate_limited'];

/**
 * Names each seat as the result does: for the player whose game it was, and not for a latecomer who sat there at the end.
 * @param {Review} review
 * @param {GameRecord} record
 * @returns {ReviewedGame}
 */
function withCredit(review, record) {
  const { seats } = creditedTable(record);
  return { ...review, record, seats: review.seats.map((seated, seat) => ({ ...seated, ...seats[seat] })) };
}

/**
 * Shows the progress in `box` meanwhile. Resolves with nothing if it is aborted, or refused for good.
 * @param {Room} room
 * @param {number} game counted from 1
 * @param {HTMLElement} box
 * @param {AbortSignal} signal
 * @returns {Promise<ReviewedGame | undefined>}
 */
export async function fetchReview({ code, token }, game, box, signal) {
  const status = h('p', { role: 'status' }, t('review.making'));
  const bar = h('progress', { 'aria-label': t('review.making') });
  redraw(box, h('div', { class: 'review-wait' }, status, bar));
  const say = (/** @type {string} */ text) => status.textContent === text || (status.textContent = text);
  const path = `tables/${code}/games/${game}`;
  let pauseMs = PAUSE_MS;

  /** @returns {Promise<ReviewedGame | null | undefined>} `null` if it is refused for good */
  async function ask() {
    try {
      /** @type {Review | ReviewProgress} */
      const answer = await api(`${path}/review`, { token });
      if ('turns' in answer) return withCredit(answer, await api(path, { token }));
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
