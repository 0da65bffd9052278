import { SHORT_GAME } from './index.js';

/** Ann hosts a short game with Bo to her left, and two bots. It waits on Ann's first turn after the cut. */
export async function gameOfTwo(pegs, options) {
  const ann = await pegs.createTable({ rules: SHORT_GAME, ...options });
  const bo = await pegs.join(ann.code, 'Bo');
  await ann.start();
  await playToTurnOf(ann, [ann, bo]);
  return { ann, bo, code: ann.code };
}

/** Plays the turns of `seats` until `mover` is to play a card. */
export const playToTurnOf = (mover, seats) =>
  Promise.all(
    seats.map((seat) =>
      seat.playUntil(
        ({ game }) => game?.phase === 'play' && game.turn === mover.seat,
        ({ you }) => you.legal[0],
      ),
    ),
  );

export async function endByAgreement(seats) {
  for (const seat of seats) await seat.send({ type: 'agree_to_end' });
}

export const heardOf = (seat, type) => seat.events.filter((event) => event.type === type);
