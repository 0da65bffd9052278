/** Reads the moves that the server lists and reports. */
import { ownerOf } from './board/geometry.js';

/** @import { Event, LegalAction, Relocation, View } from '../protocol.js' */
/** @typedef {Extract<LegalAction, {kind: 'play'}>} Play */
/** @typedef {Extract<Event, {type: 'play' | 'discard'}>} Turn */
/** @typedef {Record<number, string>} Places */

/** @param {Event} event @returns {event is Turn} */
export const isTurn = (event) => event.type === 'play' || event.type === 'discard';

/** @param {Turn | undefined} turn */
export const movesOf = (turn) => (turn?.type === 'play' ? turn.moves : []);

/** The log, oldest first. @param {View} view */
export const logged = (view) => Object.values(view.log ?? {});

/**
 * A play in the form that the server would report it.
 * @param {Play} play
 * @param {Places} pegs
 * @param {number} [steps] how many of its steps to take
 * @returns {Relocation[]}
 */
export function relocations(play, pegs, steps = play.steps.length) {
  const places = { ...pegs };
  const firstHits = play.steps.length > 1 ? (play.first_hits ?? 0) : play.hits.length;
  const hitsByStep = [play.hits.slice(0, firstHits), play.hits.slice(firstHits)];
  return play.steps
    .slice(0, steps)
    .flatMap((step, i) => [{ ...step, by: play.by[i] }, ...hitsByStep[i].map((hit) => ({ ...hit, hit: true }))])
    .map((move) => {
      const from = places[move.peg];
      places[move.peg] = move.to;
      return { ...move, from };
    });
}

/** Where the pegs stood before these turns. @param {Places} pegs @param {Turn[]} turns */
export function rewind(pegs, turns) {
  const places = { ...pegs };
  for (const { peg, from } of turns.flatMap(movesOf).reverse()) places[peg] = from;
  return places;
}

/** The turns since the viewer's own; a spectator's are the last round. @param {View} view */
export function sinceMyTurn(view) {
  const round = logged(view).filter(isTurn).slice(-view.table.size);
  return round.slice(round.map(({ seat }) => seat).lastIndexOf(view.you?.seat ?? -1) + 1);
}

/** The hits on the viewer's pegs since their own turn, each with the seat that made it. @param {View} view */
export const hitsSuffered = (view) =>
  sinceMyTurn(view).flatMap((turn) =>
    movesOf(turn)
      .filter(({ hit, peg }) => hit && ownerOf(peg) === view.you?.seat)
      .map((move) => ({ ...move, seat: turn.seat })),
  );
