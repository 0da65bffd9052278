/** Acts out turns one after another. The game never waits for it: `skip` jumps to the present. */
import { prefersReducedMotion } from './layout.js';
import { isStruck, movesOf, rewind } from './moves.js';

/** @import { Board } from './board.js' */
/** @import { Feedback } from '../feedback.js' */
/** @import { Places, Turn } from './moves.js' */
/** @typedef {{pegs: Places, discard_top?: string}} Position */

const LONGEST_BACKLOG = 8;
const RECAP_PAUSE_MS = 1100;
const RECAP_SPEED = 0.8;

/**
 * @param {Board} board
 * @param {Feedback} feedback
 * @param {() => void} [onChange] called when `current()` has changed
 */
export function createPlayback(board, feedback, onChange) {
  /** @type {{turn: Turn, speed: number, pause?: number}[]} */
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
      const [{ turn, speed, pause }] = mine;
      const still = prefersReducedMotion();
      onChange?.();
      board.showDiscard(turn.card, still ? undefined : turn.seat);
      feedback.card(turn);
      for (const move of movesOf(turn)) {
        // The more turns are waiting, the faster it goes.
        const hurry = still ? Infinity : pause ? speed : speed * mine.length;
        if (isStruck(move)) feedback.hit(turn, move);
        await board.pegs.travel(move, hurry, move.hit ? undefined : feedback.step);
        if (queue !== mine) return;
        feedback.arrival(move);
      }
      feedback.end(turn);
      if (pause) await new Promise((done) => setTimeout(done, pause));
      if (queue !== mine) return;
      mine.shift();
    }
    settle();
    onChange?.();
  }

  return {
    /** The turn being acted out. @returns {Turn | undefined} */
    current: () => queue[0]?.turn,
    isRecapping: () => Boolean(queue[0]?.pause),
    skip: settle,

    /**
     * @param {Position} position
     * @param {Turn[]} turns those that led to it from the last one given
     * @param {number} [speed] 1 is unhurried
     */
    advance(position, turns, speed = 1) {
      const wasIdle = queue.length === 0;
      const jumped = Object.entries(rewind(position.pegs, turns)).some(
        ([peg, place]) => present.pegs[Number(peg)] !== place,
      );
      present = position;
      queue.push(...turns.map((turn) => ({ turn, speed })));
      const unanimated = document.hidden || (prefersReducedMotion() && turns.length > 0);
      if (!jumped && !unanimated && queue.length > 0 && queue.length <= LONGEST_BACKLOG) {
        if (wasIdle) void run();
        return;
      }
      settle();
      const latest = turns.at(-1);
      if (latest && !document.hidden) feedback.summary(latest);
    },

    /** Drops the turns that were taken back, and lets their pegs jump to where they were. @param {Position} position */
    takeBack(position) {
      const undone = present.pegs;
      present = position;
      settle();
      if (document.hidden || prefersReducedMotion()) return;
      for (const [key, from] of Object.entries(undone)) {
        const peg = Number(key);
        if (from !== position.pegs[peg]) void board.pegs.travel({ peg, from, to: position.pegs[peg] }, 0.7);
      }
    },

    /** Shows the latest turns again, slowly. @param {Turn[]} turns */
    recap(turns) {
      queue = turns.map((turn) => ({ turn, speed: RECAP_SPEED, pause: RECAP_PAUSE_MS }));
      board.pegs.set(rewind(present.pegs, turns));
      void run();
    },
  };
}
