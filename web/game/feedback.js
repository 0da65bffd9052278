/** What everyone at the table hears and sees as a turn is acted out: its sounds, and a hit called out over the board. */
import { h } from '../lib/dom.js';
import { needTexts, t } from '../lib/i18n.js';
import { pegIcon, playerName } from '../lib/players.js';
import { ownerOf } from './board/geometry.js';
import { prefersReducedMotion } from './board/layout.js';
import { isStruck, movesOf } from './board/moves.js';
import { playSound } from './board/sound.js';
import { moverName } from './words/words.js';

/** @import { Relocation, TableView } from '../protocol.js' */
/** @import { Board } from './board/board.js' */
/** @import { Turn } from './board/moves.js' */

needTexts('game');
/** @typedef {ReturnType<typeof createFeedback>} Feedback */

const CALLOUT_MS = 2400;
const SHAKE = ['0 0', '-5px 2px', '4px -2px', '-2px 1px', '0 0'];

/** @param {Relocation} move */
const entersHome = ({ from, to }) => to[0] === 'H' && from[0] !== 'H';

/** @param {Turn} turn */
const wins = (turn) => turn.type === 'play' && turn.winner !== undefined;

/** @param {Board} board @param {(turn: Turn) => TableView} tableAt @param {(seat: number) => boolean} [isSilenced] */
export function createFeedback(board, tableAt, isSilenced) {
  // Screen readers are told of the whole move elsewhere.
  const element = h('div', { class: 'over-board', 'aria-hidden': true });
  let timer = 0;
  let mover = 0;

  /** @param {Parameters<typeof playSound>[0]} name */
  const turnSound = (name) => isSilenced?.(mover) || playSound(name);

  function clear() {
    clearTimeout(timer);
    element.replaceChildren();
  }

  /** @param {Turn} turn @param {Relocation} move the peg that is hit */
  function hit(turn, { peg, from, to }) {
    const table = tableAt(turn);
    const victim = ownerOf(peg);
    const friendly = to !== 'S';
    const names = { name: moverName(table, turn), victim: playerName(table, victim) };
    const text = t(friendly ? 'hit.in_spot' : 'hit.start', names);
    clear();
    element.append(
      h('p', { class: friendly ? 'hit-callout friendly' : 'hit-callout' }, pegIcon(table.seats[victim].colour), text),
    );
    timer = window.setTimeout(clear, CALLOUT_MS);
    turnSound('hit');
    if (prefersReducedMotion()) return;
    board.flash(peg, from, 'hit');
    if (!friendly) for (const layer of board.layers) layer.animate({ translate: SHAKE }, 280);
  }

  return {
    element,
    clear,
    hit,
    step: () => turnSound('step'),

    /** @param {Turn} turn */
    card(turn) {
      mover = turn.seat;
      turnSound('card');
    },

    /** @param {Relocation} move */
    arrival(move) {
      if (!entersHome(move)) return;
      turnSound('home');
      if (!prefersReducedMotion()) board.flash(move.peg, move.to, 'home');
    },

    /** @param {Turn} turn */
    end(turn) {
      if (wins(turn)) playSound('win');
    },

    /** For a turn that is not animated: only what matters most in it. @param {Turn} turn */
    summary(turn) {
      mover = turn.seat;
      const moves = movesOf(turn);
      const firstHit = moves.find(isStruck);
      if (wins(turn)) playSound('win');
      else if (firstHit) hit(turn, firstHit);
      else turnSound(moves.some(entersHome) ? 'home' : 'card');
    },
  };
}
