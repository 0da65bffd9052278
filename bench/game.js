// The game that both peers run: play a card from a hidden hand, move a peg that far, and draw another.

export const SEATS = 4;
export const HAND_SIZE = 5;
export const PEGS = 20;
export const TRACK = 72;
export const RANKS = 13;

/**
 * The peg that a seat moves on a turn.
 * @param {number} seat
 * @param {number} turn
 */
export const pegOf = (seat, turn) => 5 * seat + (turn % 5);
