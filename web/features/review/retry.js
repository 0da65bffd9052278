/** "Try it from here": a practice table that begins at one of a review's moments, and remembers which. */
import { needTexts, t } from '../../lib/i18n.js';
import { navigate } from '../../lib/navigation.js';
import { load, save } from '../../lib/storage.js';
import { toast } from '../../lib/toast.js';
import { post } from '../../net/api.js';
import { saveSeat } from '../../net/seats.js';

/** @import { Moment, View } from '../../protocol.js' */

/**
 * @typedef {object} Retry
 * @property {string} game the path of the reviewed game, below `/api/`
 * @property {Moment} moment
 * @property {boolean} isBest the move that was played is the better of the moment's two
 * @property {number} seat whose turn it was
 * @property {number[]} seats all that the person plays
 */

needTexts('review');

const MOST_KEPT = 5;

/** The latest first. @returns {(Retry & {code: string})[]} */
const kept = () => load('retries', []);

/** @param {Retry} retry @param {string} name */
export async function startRetry(retry, name) {
  const made = await post(`${retry.game}/practice`, { name, turn: retry.moment.turn, seats: retry.seats });
  save('retries', [{ ...retry, code: made.code }, ...kept()].slice(0, MOST_KEPT));
  saveSeat({ ...made, name });
  navigate(`/t/${made.code}`, { token: made.token });
  toast(t('retry.begun'));
}

/** What is being tried again, while the table stands at that very turn. @param {View} view */
export function retryIn({ table, game, you }) {
  const retry = kept().find(({ code }) => code === table.code);
  if (!retry || !game || !you?.legal.length || game.turn !== retry.seat) return undefined;
  const { pegs, hand } = retry.moment;
  const isSame = String(Object.values(game.pegs)) === String(pegs) && String(you.hand) === String(hand);
  return isSame ? retry : undefined;
}

/** The review's two moves. @param {Retry} retry */
export const movesOfRetry = ({ moment: { played, other }, isBest }) =>
  isBest ? { better: played, worse: other } : { better: other, worse: played };

/** A new search might find another move, so at that turn the hint is the review's. @param {View} view */
export function reviewsHint(view) {
  const retry = retryIn(view);
  return retry && { legal: [movesOfRetry(retry).better], advice: retry.moment.advice };
}
