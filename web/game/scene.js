/** One game on screen: joins the board, the hand and the words to the view and the player's choice. */
import { h, redraw } from '../lib/dom.js';
import { needTexts, t } from '../lib/i18n.js';
import { whenLoaded } from '../lib/loading.js';
import { dropMentions, lostNames } from '../lib/lost-names.js';
import { createAlerts } from './alerts.js';
import { createBoard } from './board/board.js';
import { isTurn, logged, sinceMyTurn } from './board/moves.js';
import { createPlayback } from './board/playback.js';
import { createStage } from './board/stage.js';
import { createDock } from './dock.js';
import { endReporter } from './ending.js';
import { createFeedback } from './feedback.js';
import { drawTeams } from './teams.js';
import { createTimer } from './timer.js';
import { createAnnouncer } from './turn/announcer.js';
import { onHandOrderChange } from './turn/hand-order.js';
import { focusNext, listenForKeys } from './turn/keys.js';
import { marksFor, subjectFor } from './turn/marks.js';
import { createOptions } from './turn/options.js';
import { promptFor } from './turn/prompt.js';
import { createTurn, isMyTurn } from './turn/turn.js';
import { loggedText, logLines, tableAtEvent } from './words/words.js';

/** @import { Event } from '../protocol.js' */
/** @import { Shape } from './board/board.js' */
/** @import { Prompt } from './turn/prompt.js' */
/** @import { Playing, Settings } from './types.js' */

needTexts('game');

/** How fast pegs travel, so that one bot's move is over before the next comes. */
const SPEEDS = { slow: 0.8, normal: 1, fast: 4 };

/** A view as it may be shown while the cards are covered. @param {Playing} view @returns {Playing} */
function withoutCards({ you, ...view }) {
  if (!you) return view;
  const other_hands = you.other_hands.map(({ seat }) => ({ seat, hand: [] }));
  return { ...view, you: { ...you, hand: [], other_hands, legal: [], cards: [], unplayable: [] } };
}

/**
 * @param {Playing} view
 * @param {Shape} shape
 * @param {Settings} settings
 * @param {typeof import('./turn/coach.js').createCoach} [createCoach] in a guided game
 */
export function createScene(view, shape, settings, createCoach) {
  const { send, serverNow, television, shared, chances, spectatorPanel, isSilenced, onEndShown } = settings;
  const mounted = new AbortController();
  const { signal } = mounted;
  const board = createBoard(view.table, shape);
  const stage = createStage(board, () => options.arrange());
  const turn = createTurn(view, send, onChoice);
  const options = createOptions(board, stage, turn.pick);
  const feedback = createFeedback(board, (played) => tableAtEvent(view, played), isSilenced);
  const playback = createPlayback(board, feedback, showPlay);
  const reportEnd = endReporter(onEndShown);
  const timer = createTimer(serverNow, signal);
  const coach = createCoach?.(onLessonRead);
  const dock = createDock(turn, options.tray, {
    log: openLog,
    zoom,
    recap,
    hint: turn.hint,
    back: turn.back,
    confirm: turn.confirm,
  });
  const teams = h('div', { class: 'race', 'data-teams': view.table.teams });
  const log = h('ol', { class: 'move-log side-log', 'aria-hidden': true });
  const prompt = h('div', { id: 'prompt' });
  const banner = h('div', { class: 'prompt' }, prompt, timer.element);
  const announcer = createAnnouncer();
  const element = h(
    'section',
    { class: television ? 'game television' : 'game', 'aria-label': t('table.title'), 'data-size': view.table.size },
    teams,
    log,
    coach?.element,
    banner,
    !television && dock.hands,
    stage.element,
    spectatorPanel,
    !television && dock.controls,
    announcer.element,
  );
  const alerts = createAlerts(stage.element, signal);
  stage.element.append(feedback.element, options.element);
  element.style.setProperty('--aspect', String(board.geometry.width / board.geometry.height));
  listenForKeys(element, turn, signal);
  onHandOrderChange(showPlay, signal);

  const sayPrompt = () => announcer.prompt(view, turn, promptFor(view, turn, shared));

  /** The parts that follow the animation as well as the choice. */
  function showPlay() {
    const acted = playback.current();
    const recapping = playback.isRecapping();
    const latest =
      acted ??
      logged(view)
        .filter((event) => loggedText(view, event))
        .at(-1);
    const lastMove = latest && loggedText(view, latest);
    /** @type {Prompt} */
    const { title, suffered, detail, warning } = recapping
      ? { title: t('table.recap_long'), detail: lastMove }
      : promptFor(view, turn, shared);
    redraw(
      prompt,
      h('strong', null, title),
      suffered ? h('p', { class: 'suffered' }, suffered) : !detail && h('p', { class: 'news' }, lastMove),
      detail && h('p', null, detail),
    );
    banner.classList.toggle('warning', Boolean(warning));
    coach?.element.toggleAttribute('hidden', recapping);
    element.classList.toggle('with-lesson', !recapping && Boolean(coach?.element.hasChildNodes()));
    dock.show(view, { zoomed: stage.isZoomedByHand(), canRecap: sinceMyTurn(view).length > 0, recapping });
    const choice = turn.choice();
    const marks = { ...marksFor(view, choice, acted), marked: turn.state().marked };
    board.mark(marks);
    stage.keepInSight(subjectFor(board.geometry, view.game.pegs, choice, marks));
    const moving = acted && marks.last?.[0];
    if (moving) stage.reveal(board.geometry.point(moving.peg, moving.to));
    if (view.game.phase === 'over') reportEnd(view.table.games, Boolean(acted));
  }

  function showChoice() {
    const { index, sending } = turn.state();
    const free = isMyTurn(view) && !sending;
    const cutting = free && view.game.phase === 'cut';
    options.show(view, sending ? { options: [], taken: [], unmarked: [] } : turn.choice());
    coach?.show(view, free && !cutting && index === undefined);
    element.toggleAttribute('data-my-turn', free);
    element.classList.toggle('choosing', free && index !== undefined);
    showPlay();
    options.arrange();
  }

  function onChoice() {
    playback.skip();
    feedback.clear();
    showChoice();
    focusNext(element);
    sayPrompt();
  }

  function onLessonRead() {
    showChoice();
    if (!coach?.element.hasChildNodes()) focusNext(element);
  }

  function zoom() {
    stage.toggleZoom(board.geometry.at(shape.nearSeat, 7, 2));
    showPlay();
  }

  function recap() {
    const turns = sinceMyTurn(view);
    if (playback.isRecapping()) playback.skip();
    else {
      turn.clear();
      playback.recap(turns);
      announcer.recap(view, turns);
    }
    showPlay();
  }

  /** @type {((view: Playing) => void) | undefined} */
  let redrawHistory;
  const lost = lostNames();

  /** Takes names out of what was worded once and is not drawn again. @param {string[]} names */
  function forget(names) {
    if (names.length === 0) return;
    for (const part of [announcer, feedback]) dropMentions(part.element, names);
    redrawHistory?.(view);
  }

  function openLog() {
    whenLoaded(
      import('./words/history.js'),
      ({ openHistory }) => (redrawHistory = openHistory(view, sinceMyTurn(view).length > 0 ? recap : undefined)),
    );
  }

  /** The turn, and whether it was covered, that the focus last moved for. */
  let prompted = '';

  return {
    element,

    focus: () => focusNext(element),

    /** @param {Playing} next @param {Event[]} events @param {Node | undefined} cover */
    update(next, events, cover) {
      view = cover ? withoutCards(next) : next;
      const { table, game } = view;
      turn.follow(view);
      forget(lost(view));
      announcer.speakTo(cover ? undefined : view.you?.member);
      Object.assign(element.dataset, { turnId: game.turn_id, phase: game.phase });
      board.showSeats(table, game.phase === 'over' ? undefined : game.turn);
      if (events.some((event) => event.type === 'notice' && event.kind === 'taken_back')) {
        feedback.clear();
        playback.takeBack(game);
      } else playback.advance(game, events.filter(isTurn), SPEEDS[table.pace]);
      redraw(teams, drawTeams(shared ? { ...view, you: undefined } : view), chances);
      element.classList.toggle('slim-race', Boolean(view.you) && table.teams === 2 && !table.show_chances);
      redraw(log, logLines(view).slice(0, 14));
      timer.show(view);
      dock.setCover(cover);
      showChoice();
      announcer.events(table, events);
      alerts.setTurn(isMyTurn(next) && !table.seats[game.turn].stand_in ? game.turn_id : undefined);
      const before = prompted;
      prompted = isMyTurn(next) ? `${game.turn_id} ${Boolean(cover)}` : '';
      if (prompted && prompted !== before) sayPrompt();
      // The focus is also lost when a banner's button goes away.
      if (prompted && (prompted !== before || document.activeElement === document.body)) focusNext(element);
    },

    destroy() {
      mounted.abort();
      playback.skip();
      feedback.clear();
      stage.destroy();
      element.remove();
    },
  };
}
