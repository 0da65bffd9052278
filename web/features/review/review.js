/** The review of a finished game. Mistakes are shown only to whoever made them. */
import { creditName, tableOf } from '../../game/record/credits.js';
import { h, redraw } from '../../lib/dom.js';
import { endingText } from '../../lib/ending.js';
import { showError } from '../../lib/errors.js';
import { needTexts, t } from '../../lib/i18n.js';
import { nameKey } from '../../lib/names.js';
import { navigate } from '../../lib/navigation.js';
import { pegIcon } from '../../lib/players.js';
import { toast } from '../../lib/toast.js';
import { button, choices, nameText, note } from '../../lib/widgets.js';
import { post } from '../../net/api.js';
import { followRecord } from '../../net/room/follow-record.js';
import { saveSeat } from '../../net/seats.js';
import { openWholeScreen, tellOfTable } from '../../ui/whole-screen.js';
import { fetchReview } from './fetch.js';
import { createMoment } from './moment.js';
import { teamsOf, turnsText } from './teams.js';

/** @import { Review, ReviewedPlayer } from '../../protocol.js' */
/** @import { Room } from '../../net/room/room.js' */

needTexts('deal');

/** Luck of fewer turns than this is called ordinary. */
const NOTABLE_LUCK = 3;

/**
 * The review's players who are on this device, whoever has the screen first. People may have changed seats or names
 * since, so a seat counts only if no name fits.
 * @param {Room} room
 * @param {number} game
 * @param {Review} review
 */
function playersHere(room, game, { players }) {
  const people = players.filter(({ kind }) => kind === 'human');
  const found = [room, ...room.people].flatMap(({ view: { table, you } }) => {
    if (!you) return [];
    const named = people.filter(({ name }) => nameKey(name) === nameKey(table.seats[you.seat].name));
    const seated = (/** @type {ReviewedPlayer} */ { seat }) => you.seats.includes(seat);
    const onlyOnes = people.filter((player) => people.every((other) => other === player || other.seat !== player.seat));
    const likeliest = [named.filter(seated), named, game === table.games ? onlyOnes.filter(seated) : []];
    return likeliest.find((candidates) => candidates.length > 0) ?? [];
  });
  return [...new Set(found)];
}

/** @param {ReviewedPlayer} player @param {boolean} isOwn */
function summaryOf({ luck, choices: total, mistakes, loss }, isOwn) {
  const cards = Math.abs(luck) < NOTABLE_LUCK ? 'ordinary' : luck > 0 ? 'good' : 'poor';
  return [
    t(`review.cards.${cards}`, { turns: turnsText(Math.abs(luck)) }),
    isOwn && total > 0 && t('review.choices', { good: total - mistakes, total }),
    isOwn && total > 0 && (mistakes > 0 ? t('review.loss', { turns: turnsText(loss) }) : t('review.no_mistakes')),
  ]
    .filter(Boolean)
    .join(' ');
}

/** @param {Room} room @param {number} game @param {number} turn @param {string} name */
async function practise({ code }, game, turn, name) {
  const made = await post(`tables/${code}/games/${game}/practice`, { name, turn });
  saveSeat({ ...made, name });
  navigate(`/t/${made.code}`, { token: made.token });
  toast(t('deal.practice'));
}

/** @param {HTMLElement} root @param {Room} room @param {number} game @param {Review} review @param {AbortSignal} signal */
function showReview(root, room, game, review, signal) {
  const own = playersHere(room, game, review);
  const players = [...new Set([...own, ...review.players])];
  const table = tableOf(review.seats, review.seat_teams);
  const teams = teamsOf(review);
  const [mine, others] = [h('section', { class: 'review-player' }), h('div')];
  /** @type {ReturnType<typeof createMoment> | undefined} */
  let shown;
  signal.addEventListener('abort', () => shown?.destroy());

  /** @param {ReviewedPlayer} player */
  const nameOf = (player) => [pegIcon(review.seats[player.seat].colour), ' ', nameText(creditName(player))];

  /** @param {ReviewedPlayer} player @param {number} index among their moments */
  function draw(player, index) {
    const isOwn = own.includes(player);
    const moments = [...(player.best ? [player.best] : []), ...(isOwn ? player.costliest : [])];
    const moment = moments.at(index);
    const name = own[0]?.name ?? t('home.guest');
    const tryIt = () => moment && practise(room, game, moment.turn, name).catch(showError);
    shown?.destroy();
    shown =
      moment &&
      createMoment(
        table,
        player.seat,
        moment,
        moment === player.best,
        button('try', t('review.try'), tryIt, 'primary'),
      );
    teams.point(moment?.turn ?? 0);
    redraw(
      mine,
      h('h3', null, nameOf(player)),
      h('p', null, summaryOf(player, isOwn)),
      moments.length > 0 &&
        choices({
          key: `moment-of-${players.indexOf(player)}`,
          title: t('review.moments'),
          values: [...moments.keys()],
          value: index,
          label: (i) =>
            moments[i] === player.best ? t('review.best') : t('review.turn', { turn: moments[i].turn + 1 }),
          choose: (i) => draw(player, i),
        }),
    );
    // Not by `redraw`, which would keep the last moment's equal-looking button and boards.
    if (shown) mine.append(shown.element);
    const choose = (/** @type {number} */ i) => {
      draw(players[i], 0);
      mine.scrollIntoView();
    };
    const label = (/** @type {number} */ i) => nameOf(players[i]);
    const value = players.indexOf(player);
    redraw(
      others,
      choices({ key: 'player', title: t('review.whose'), values: [...players.keys()], value, label, choose }),
    );
  }

  if (players.length > 0) draw(players[0], 0);
  redraw(root, mine, others, teams.element, note(t('review.about')));
}

/** @param {Room} room @param {number} game counted from 1 */
export async function openReview(room, game) {
  const root = h('div', { class: 'review' });
  const ending = h('div', { class: 'review-ending' });
  const screen = openWholeScreen(t('review.title', { number: game }), root);
  let shown = new AbortController();
  screen.signal.addEventListener('abort', () => shown.abort());

  async function show() {
    shown.abort();
    const { signal } = (shown = new AbortController());
    const review = await fetchReview(room, game, root, signal);
    if (review) showReview(root, room, game, review, signal);
  }

  root.before(ending);
  tellOfTable(screen, room, room.view.table.games);
  void show();
  followRecord(room, game, screen.signal, ({ ended }, isRenamed) => {
    redraw(ending, ended && note(endingText(ended)));
    if (isRenamed) void show();
  });
}
