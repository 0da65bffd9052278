/** The review of a finished game. Mistakes are shown only to whoever made them. */
import { creditName } from '../../game/record/credits.js';
import { h, redraw } from '../../lib/dom.js';
import { endingText } from '../../lib/ending.js';
import { showError } from '../../lib/errors.js';
import { t } from '../../lib/i18n.js';
import { pegIcon } from '../../lib/players.js';
import { button, choices, fold, nameText, note } from '../../lib/widgets.js';
import { followRecord } from '../../net/room/follow-record.js';
import { openWholeScreen, tellOfTable } from '../../ui/whole-screen.js';
import { fetchReview } from './fetch.js';
import { createMoment } from './moment.js';
import { ownTurns, playersOf } from './players.js';
import { startRetry } from './retry.js';
import { teamsOf } from './teams.js';
import { gapText, reasonText, summaryText, voiceAt } from './words.js';

/** @import { Moment } from '../../protocol.js' */
/** @import { ReviewedGame } from './fetch.js' */
/** @import { Room } from '../../net/room/room.js' */
/** @import { Player } from './players.js' */

/**
 * @param {Room} room
 * @param {number} game
 * @param {ReviewedGame} review
 * @param {{player: Player, moment: Moment, isHere: boolean}} chosen
 */
function momentOf({ code, view: { table, you }, people }, game, review, { player, moment, isHere }) {
  const isBest = moment === player.best;
  // Several people read a shared device, so none of them is "you".
  const voice = voiceAt(review, player, moment, isHere && people.length === 1);
  const { seat } = voice;
  const seats = player.seats.filter((other) => review.seat_teams[other] === review.seat_teams[seat]);
  const name = isHere ? player.name : (you && table.seats[you.seat]?.name) || t('home.guest');
  const retry = { game: `tables/${code}/games/${game}`, moment, isBest, seat, seats };
  return createMoment(voice, moment, {
    moves: [
      { title: t(isBest ? 'review.best' : 'review.played'), action: moment.played, isBetter: isBest },
      { title: t(isBest ? 'review.next_best' : 'review.better'), action: moment.other, isBetter: !isBest },
    ],
    why: moment.why,
    reason: reasonText(moment, voice, isBest),
    remark: gapText(moment, isBest),
    buttons: button('try', t('review.try'), () => startRetry(retry, name).catch(showError), 'primary'),
  });
}

/** @param {HTMLElement} root @param {Room} room @param {number} game @param {ReviewedGame} review @param {AbortSignal} signal */
function showReview(root, room, game, review, signal) {
  const everyone = playersOf(review);
  const here = [room, ...room.people].flatMap(({ view }) => ownTurns(everyone, view) ?? []);
  const players = [...new Set([...here, ...everyone])];
  const teams = teamsOf(review);
  const [mine, chooser] = [h('section', { class: 'review-player' }), h('div')];
  /** @type {ReturnType<typeof createMoment> | undefined} */
  let shown;
  signal.addEventListener('abort', () => shown?.destroy());

  /** @param {Player} player */
  const nameOf = (player) => [
    ...player.seats.map((seat) => pegIcon(review.seats[seat].colour)),
    ' ',
    nameText(creditName(player)),
  ];

  /** @param {Player} player @param {number} index among their moments */
  function draw(player, index) {
    const isHere = here.includes(player);
    const moments = [...(player.best ? [player.best] : []), ...(isHere ? player.costliest : [])];
    const moment = moments.at(index);
    shown?.destroy();
    shown = moment && momentOf(room, game, review, { player, moment, isHere });
    teams.point(moment ? moment.turn + 1 : review.turns.length);
    const momentChoices = choices({
      key: `moment-of-${players.indexOf(player)}`,
      title: t('review.moments'),
      values: [...moments.keys()],
      value: index,
      label: (i) => (moments[i] === player.best ? t('review.best') : t('review.turn', { turn: moments[i].turn + 1 })),
      choose: (i) => draw(player, i),
    });
    redraw(
      mine,
      h('div', null, h('h3', null, nameOf(player)), note(summaryText(player, isHere))),
      moments.length > 1 && momentChoices,
      moments.length === 0 && h('p', null, t('review.no_best')),
    );
    // Not by `redraw`, which would keep the last moment's equal-looking button and boards.
    if (shown) mine.append(shown.element);
    const choose = (/** @type {number} */ i) => {
      draw(players[i], 0);
      root.scrollIntoView();
    };
    const label = (/** @type {number} */ i) => nameOf(players[i]);
    const value = players.indexOf(player);
    redraw(
      chooser,
      choices({ key: 'player', title: t('review.whose'), values: [...players.keys()], value, label, choose }),
    );
  }

  if (players.length > 0) draw(players[0], 0);
  // Someone alone at a device has come for their own moves. Anyone else begins by choosing whose to see.
  const isOwn = here.length > 0 && room.people.length === 1;
  redraw(
    root,
    here.length === 0 && room.view.you && h('p', { class: 'callout' }, t('review.no_turns')),
    isOwn ? [mine, fold('review-players', t('review.whose'), chooser)] : [chooser, mine],
    fold('review-game', t('review.game'), teams.element, note(t('review.about'))),
  );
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
