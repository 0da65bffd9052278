import { INVALID_MOVE, PlayerView } from 'boardgame.io/dist/cjs/core.js';
import { HAND_SIZE, PEGS, RANKS, SEATS, TRACK, pegOf } from '../game.js';

/** @type {import('boardgame.io').Game} */
export const game = {
  name: 'table',
  disableUndo: true,
  playerView: PlayerView.STRIP_SECRETS,
  turn: { minMoves: 1, maxMoves: 1 },
  setup: ({ random }) => ({
    turn: 0,
    top: 0,
    pegs: Array(PEGS).fill(0),
    players: { ...Array.from({ length: SEATS }, () => ({ hand: random.Die(RANKS, HAND_SIZE) })) },
  }),
  moves: {
    play: {
      client: false,
      move({ G, playerID, random }, index) {
        const { hand } = G.players[playerID];
        if (hand[index] === undefined) return INVALID_MOVE;
        const peg = pegOf(Number(playerID), G.turn);
        G.top = hand[index];
        G.pegs[peg] = (G.pegs[peg] + G.top) % TRACK;
        hand[index] = random.Die(RANKS);
        G.turn += 1;
      },
    },
  },
};
