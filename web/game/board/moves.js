/** Reads the moves that the server lists and reports. */
import { teamOf } from '../../lib/players.js';
import { ownerOf } from './geometry.js';

/** @import { Effect, Event, LegalAction, Relocation, View } from '../../protocol.js' */
/** @typedef {Extract<LegalAction, {kind: 'play'}>} Play */
/** @typedef {Extract<Event, {type: 'play' | 'discard'}>} Turn */
/** @typedef {Relocation & Effect} Move one peg's change of place, and the reason for it */
/** @typedef {Record<number, string>} Places */

const HITS = ['sent_to_start', 'sent_to_in_spot', 'bounced'];

/** @param {Event} event @returns {event is Turn} */
export const isTurn = (event) => event.type === 'play' || event.type === 'discard';

/** The server leaves `effects` out when every step is a plain walk. @param {Turn | undefined} turn @returns {Move[]} */
export const movesOf = (turn) =>
  turn?.type === 'play' ? turn.moves.map((move, i) => ({ kind: 'walk', ...move, ...turn.effects?.[i] })) : [];

/** Whether another peg landed on this one and sent it away. A bounce is no hit. @param {Move} move */
export const isStruck = ({ kind }) => kind === 'sent_to_start' || kind === 'sent_to_in_spot';

/** The log, oldest first. @param {View} view */
export const logged = (view) => Object.values(view.log ?? {});

/**
 * The moves that a legal play would make, as `movesOf` would read them afterwards.
 * @param {Play} play
 * @param {Places} pegs
 * @returns {Move[]}
 */
export function plannedMoves(play, pegs) {
  const places = { ...pegs };
  const steps = play.steps.map((step, i) => ({ ...step, by: play.by[i] }));
  const hits = play.hits.map((hit) => ({ ...hit, hit: true }));
  /** @type {Effect[]} */
  const effects = play.effects ?? steps.map(({ peg }) => ({ peg, kind: 'walk' }));
  return effects.map((effect) => {
    const [move] = (HITS.includes(effect.kind) ? hits : steps).splice(0, 1);
    const from = places[move.peg];
    places[move.peg] = move.to;
    return { ...move, ...effect, from };
  });
}

/** The first step of a split, with its hits. @param {Move[]} moves */
export function firstStep(moves) {
  const second = moves.findIndex(({ hit }, i) => i > 0 && !hit);
  return second < 0 ? moves : moves.slice(0, second);
}

/** Where the pegs stood before these turns. @param {Places} pegs @param {Turn[]} turns */
export function rewind(pegs, turns) {
  const places = { ...pegs };
  for (const { peg, from } of turns.flatMap(movesOf).reverse()) places[peg] = from;
  return places;
}

/** @param {View} view @param {number} seat */
export const isMySeat = ({ you }, seat) => Boolean(you?.seats.includes(seat));

/** The turns since the viewer's latest, with either colour; a spectator's are the last round. @param {View} view */
export function sinceMyTurn(view) {
  const round = logged(view).filter(isTurn).slice(-view.table.size);
  return round.slice(round.map(({ seat }) => isMySeat(view, seat)).lastIndexOf(true) + 1);
}

/**
 * What another player's move did to a peg against its owner's will, if anything.
 * @param {View['table']} table
 * @param {number} seat who played
 * @param {Move} move
 */
export function harmOf(table, seat, { peg, kind, hit, to }) {
  if (hit) return to === 'S' ? 'start' : 'in_spot';
  if (kind === 'swap' || kind === 'swapped') return 'swap';
  return teamOf(table, ownerOf(peg)) === teamOf(table, seat) ? undefined : 'push';
}

/** The hits, swaps and pushes that moved the viewer's pegs since their own turn, each with the seat that played it. @param {View} view */
export const suffered = (view) =>
  sinceMyTurn(view).flatMap((turn) =>
    movesOf(turn)
      .filter((move) => harmOf(view.table, turn.seat, move) && isMySeat(view, ownerOf(move.peg)))
      .map((move) => ({ ...move, seat: turn.seat })),
  );
