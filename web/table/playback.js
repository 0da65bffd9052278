/** Acts out turns one after another. The game never waits for it: `skip` jumps to the present. */
import { movesOf, rewind } from './moves.js';

/** @import { Board } from './board/board.js' */
/** @import { Places, Turn } from './moves.js' */
/** @typedef {{pegs: Places, discard_top?: string}} Position */

const LONGEST_BACKLOG = 8;
const RECAP_PAUSE_MS = 1100;

const wantsStillness = () => matchMedia('(prefers-reduced-motion: reduce)').matches;

/** @param {Board} board @param {() => void} onChange called when `current()` has changed */
export function createPlayback(board, onChange) {
  /** @type {{turn: Turn, pause: number}[]} */
  let queue = [];
  /** @type {Position} */
  let present = { pegs: {} };

  function settle() {
    queue = [];
    board.pegs.set(present.pegs);
    board.showDiscard(present.discard_top);
  }

  async function run() {
    const mine = queue;
    while (mine.length > 0) {
      const [{ turn, pause }] = mine;
      onChange();
      board.showDiscard(turn.card, wantsStillness() ? undefined : turn.seat);
      for (const move of movesOf(turn)) {
        await board.pegs.travel(move, wantsStillness() ? Infinity : pause ? 0.8 : mine.length);
        if (queue !== mine) return;
      }
      if (pause) await new Promise((done) => setTimeout(done, pause));
      if (queue !== mine) return;
      mine.shift();
    }
    settle();
    onChange();
  }

  return {
    /** The turn being acted out. @returns {Turn | undefined} */
    current: () => queue[0]?.turn,
    isRecapping: () => queue[0]?.pause > 0,
    skip: settle,

    /** @param {Position} position @param {Turn[]} turns those that led to it from the last one given */
    advance(position, turns) {
      const wasIdle = queue.length === 0;
      const jumped = Object.entries(rewind(position.pegs, turns)).some(
        ([peg, place]) => present.pegs[Number(peg)] !== place,
      );
      present = position;
      queue.push(...turns.map((turn) => ({ turn, pause: 0 })));
      const unwatched = document.hidden || (wantsStillness() && turns.length > 0);
      if (jumped || unwatched || queue.length === 0 || queue.length > LONGEST_BACKLOG) settle();
      else if (wasIdle) void run();
    },

    /** Shows the latest turns again, slowly. @param {Turn[]} turns */
    recap(turns) {
      queue = turns.map((turn) => ({ turn, pause: RECAP_PAUSE_MS }));
      board.pegs.set(rewind(present.pegs, turns));
      void run();
    },
  };
}
