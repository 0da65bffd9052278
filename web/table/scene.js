/** One game on screen: joins the board, the hand and the words to the view and the player's choice. */
import { h, redraw } from '../lib/dom.js';
import { showError } from '../lib/errors.js';
import { t } from '../lib/i18n.js';
import { createAlerts } from './alerts.js';
import { createBoard } from './board/board.js';
import { cutPanel } from './cut.js';
import { createDock } from './dock.js';
import { focusNext, listenForKeys } from './keys.js';
import { marksFor } from './marks.js';
import { isTurn, logged, sinceMyTurn } from './moves.js';
import { createOptions } from './options.js';
import { createPlayback } from './playback.js';
import { promptFor } from './prompt.js';
import { createStage } from './stage.js';
import { drawTeams } from './teams.js';
import { createTimer } from './timer.js';
import { createTurn, isMyTurn } from './turn.js';
import { eventText, logLines } from './words.js';

/** @import { Event } from '../protocol.js' */
/** @import { Prompt } from './prompt.js' */
/** @import { Playing, Settings } from './table.js' */

const SPOKEN_LINES_KEPT = 12;

/**
 * @param {Playing} view
 * @param {Settings} settings
 * @param {typeof import('./coach.js').createCoach} [createCoach] in a guided game
 */
export function createScene(view, { send, serverNow, television }, createCoach) {
  const life = new AbortController();
  const nearSeat = view.you?.seat ?? 0;
  const board = createBoard(view.table, nearSeat);
  const stage = createStage(board, () => options.arrange());
  const turn = createTurn(view, send, onChoice);
  const options = createOptions(board, stage, turn.pick);
  const playback = createPlayback(board, showPlay);
  const timer = createTimer(serverNow, life.signal);
  const coach = createCoach?.(onLessonRead);
  const dock = createDock(turn, { log: openLog, zoom, recap, hint: turn.hint, back: turn.back, confirm: turn.confirm });
  const teams = h('div', { class: 'race', 'data-teams': view.table.teams });
  const log = h('ol', { class: 'move-log side-log', 'aria-hidden': true });
  const prompt = h('div', { id: 'prompt' });
  const banner = h('div', { class: 'prompt' }, prompt, timer.element);
  const cut = h('div');
  const spoken = h('div', { class: 'visually-hidden spoken', role: 'log' });
  const element = h(
    'section',
    { class: television ? 'game television' : 'game', 'aria-label': t('table.title'), 'data-size': view.table.size },
    teams,
    log,
    coach?.element,
    banner,
    !television && dock.hand,
    stage.element,
    options.keypad,
    !television && dock.controls,
    spoken,
  );
  const alerts = createAlerts(stage.element, life.signal);
  stage.element.append(options.element, cut);
  element.style.setProperty('--aspect', String(board.geometry.width / board.geometry.height));
  listenForKeys(element, turn, life.signal);

  /** @param {string} text for a screen reader */
  function say(text) {
    if (!text || text === spoken.lastChild?.textContent) return;
    spoken.append(h('p', null, text));
    if (spoken.children.length > SPOKEN_LINES_KEPT) spoken.firstChild?.remove();
  }

  function sayPrompt() {
    const { title, suffered, detail } = promptFor(view, turn);
    if (!turn.state().sending) say([`${title}.`, suffered, detail].filter(Boolean).join(' '));
  }

  /** The parts that follow the animation as well as the choice. */
  function showPlay() {
    const acted = playback.current();
    const recapping = playback.isRecapping();
    const latest =
      acted ??
      logged(view)
        .filter((event) => eventText(view.table, event))
        .at(-1);
    const lastMove = latest && eventText(view.table, latest);
    /** @type {Prompt} */
    const { title, suffered, detail, warning } = recapping
      ? { title: t('table.recap_long'), detail: lastMove }
      : promptFor(view, turn);
    redraw(
      prompt,
      h('strong', null, title),
      suffered ? h('p', { class: 'suffered' }, suffered) : !detail && h('p', { class: 'news' }, lastMove),
      detail && h('p', null, detail),
    );
    banner.classList.toggle('warning', Boolean(warning));
    coach?.element.toggleAttribute('hidden', recapping);
    const marks = marksFor(view, turn.choice(), acted);
    board.mark(marks);
    dock.show(view, { zoomed: stage.isZoomed(), canRecap: sinceMyTurn(view).length > 0, recapping });
    const lead = marks.preview?.filter(({ hit }) => !hit).at(-1) ?? (acted && marks.last?.[0]);
    if (lead) stage.reveal(board.geometry.point(lead.peg, lead.to));
  }

  function showChoice() {
    const { index, sending } = turn.state();
    const free = isMyTurn(view) && !sending;
    const cutting = free && view.game.phase === 'cut';
    if (cutting !== cut.hasChildNodes())
      redraw(cut, cutting && cutPanel(view.game, (at) => turn.act({ kind: 'cut', at })));
    options.show(view, sending ? { options: [], taken: [], unmarked: [] } : turn.choice());
    coach?.show(view, free && !cutting && index === undefined);
    element.toggleAttribute('data-my-turn', free);
    showPlay();
  }

  function onChoice() {
    playback.skip();
    showChoice();
    focusNext(element);
    sayPrompt();
  }

  function onLessonRead() {
    showChoice();
    if (!coach?.element.hasChildNodes()) focusNext(element);
  }

  function zoom() {
    stage.toggleZoom(board.geometry.at(nearSeat, 7, 2));
    showPlay();
  }

  function recap() {
    const turns = sinceMyTurn(view);
    if (playback.isRecapping()) playback.skip();
    else {
      playback.recap(turns);
      say(turns.map((event) => eventText(view.table, event)).join(' '));
    }
    showPlay();
  }

  function openLog() {
    import('./history.js').then(
      ({ openHistory }) => openHistory(view, sinceMyTurn(view).length > 0 ? recap : undefined),
      showError,
    );
  }

  let announcedTurn = -1;

  return {
    element,

    /** @param {Playing} next @param {Event[]} events */
    update(next, events) {
      view = next;
      const { table, game } = view;
      turn.follow(view);
      Object.assign(element.dataset, { turnId: game.turn_id, phase: game.phase });
      board.showSeats(table, game.phase === 'over' ? undefined : game.turn);
      playback.advance(game, events.filter(isTurn));
      redraw(teams, drawTeams(view));
      redraw(log, logLines(view).slice(0, 14));
      timer.show(view);
      showChoice();
      for (const event of events) say(eventText(table, event));
      alerts.setTurn(isMyTurn(view) && !table.seats[game.turn].stand_in ? game.turn_id : undefined);
      if (!isMyTurn(view) || announcedTurn === game.turn_id) return;
      announcedTurn = game.turn_id;
      sayPrompt();
      focusNext(element);
    },

    destroy() {
      life.abort();
      playback.skip();
      stage.destroy();
      element.remove();
    },
  };
}
