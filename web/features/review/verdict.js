/** Grades the move that someone makes when they try a turn again. */
import { isTurn } from '../../game/board/moves.js';
import { rankOf } from '../../game/cards/cards.js';
import { differenceText } from '../../game/words/reasons.js';
import { h } from '../../lib/dom.js';
import { showError } from '../../lib/errors.js';
import { t } from '../../lib/i18n.js';
import { navigate } from '../../lib/navigation.js';
import { button, row } from '../../lib/widgets.js';
import { post } from '../../net/api.js';
import { openWholeScreen } from '../../ui/whole-screen.js';
import { createMoment } from './moment.js';
import { movesOfRetry, retryIn, startRetry } from './retry.js';
import { turnsText } from './words.js';

/** @import { Action, Comparison, LegalAction } from '../../protocol.js' */
/** @import { Turn } from '../../game/board/moves.js' */
/** @import { Room } from '../../net/room/room.js' */
/** @import { Retry } from './retry.js' */

/** @param {Turn} turn @returns {Action} */
function actionOf(turn) {
  if (turn.type === 'discard') return { kind: 'discard', card: turn.card };
  const steps = turn.moves.filter(({ hit }) => !hit).map(({ peg, to }) => ({ peg, to }));
  return { kind: 'play', card: turn.card, steps };
}

/** The same for two actions that differ only in suit, or in the order of their steps. @param {Action | LegalAction} action */
const gist = (action) =>
  String([
    'card' in action && rankOf(action.card),
    ...('steps' in action ? action.steps : []).map(({ peg, to }) => `${peg}${to}`).sort(),
  ]);

/** What the review has said already is not judged again. @param {Retry} retry @param {Action} action @returns {Promise<Comparison>} */
async function grade(retry, action) {
  const [{ better, worse }, { turn, gap, why }] = [movesOfRetry(retry), retry.moment];
  const comparison = await post(`${retry.game}/comparison`, { turn, action, against: better });
  return gist(action) === gist(worse) ? { ...comparison, grade: 'worse', gap, why } : comparison;
}

/** @param {Room} room @param {Retry} retry @param {Comparison} comparison */
function showVerdict({ view: { table, you } }, retry, comparison) {
  const [{ better, worse }, { moment, seat, isBest }] = [movesOfRetry(retry), retry];
  const [isSame, isWorse] = [comparison.grade === 'same', comparison.grade === 'worse'];
  // The review's own move is shown beside the one that it beat.
  const { why, gap } = isSame ? moment : comparison;
  const other = isSame
    ? {
        title: t(isBest ? 'review.next_best' : 'retry.earlier'),
        name: t(isBest ? 'review.move.next_best' : 'review.move.earlier'),
        action: worse,
      }
    : { title: t('retry.reviews'), name: t('review.move.reviews'), action: better };
  const [own, voice] = [t('review.move.new'), { table, seat, yours: you?.seats ?? [] }];
  const names = isWorse ? { better: other.name, worse: own } : { better: own, worse: other.name };
  const again = () => startRetry(retry, table.seats[seat].name).catch(showError);
  const shown = createMoment(voice, moment, {
    moves: [
      { title: t('retry.new'), action: comparison.action, isBetter: !isWorse },
      { ...other, isBetter: isWorse || comparison.grade === 'close' },
    ],
    why,
    reason: why ? differenceText(why, voice, names) : '',
    remark: why ? t('retry.gap', { turns: turnsText(gap) }) : '',
    buttons: row(
      button('leave', t('retry.leave'), () => navigate(`/t/${retry.game.split('/')[1]}`), 'quiet'),
      !isSame && button('again', t('retry.again'), again),
      button('play-on', t('retry.play_on'), () => screen.close(), 'primary'),
    ),
  });
  const screen = openWholeScreen(
    t(`retry.grade.${comparison.grade}`),
    h('div', { class: 'review verdict' }, shown.element),
  );
  screen.signal.addEventListener('abort', shown.destroy);
}

/** @param {Room} room a practice table */
export function followRetry(room) {
  /** @type {Retry | undefined} */
  let awaited;
  room.watch((view, events) => {
    const [retry, turn] = [awaited, events.find(isTurn)];
    if (retry && turn?.seat === retry.seat) {
      grade(retry, actionOf(turn)).then((graded) => room.signal.aborted || showVerdict(room, retry, graded), showError);
    }
    awaited = retryIn(view);
  });
}
