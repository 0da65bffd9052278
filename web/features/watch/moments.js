/** Which turns deserve a line of commentary. Chances are percentages, by team. */
import { ownerOf } from '../../game/board/geometry.js';
import { movesOf } from '../../game/board/moves.js';
import { teamOf } from '../../lib/players.js';

/** @import { TableView } from '../../protocol.js' */
/** @import { Places, Turn } from '../../game/board/moves.js' */

/**
 * @typedef {{kind: 'win' | 'comeback', turn: Turn, team: number, chance: number}
 *   | {kind: 'all_home', seat: number}
 *   | {kind: 'hit' | 'hit_for_lead', turn: Turn, victim: number, team: number, chance: number}
 *   | {kind: 'lead' | 'clear_lead', team: number}} Moment
 */

/** A hit turns the game if it adds this many points to its team's chance. */
const BIG_SWING = 15;
/** A lead is clear from this many points. Only then is a new one called, so that a level game is not called each turn. */
const CLEAR_LEAD = 20;
/** A win is a comeback from below this part of an even chance. */
const LOW_CHANCE = 0.4;

/** The team that is at least `margin` points above every other, if one is. @param {number[]} chances */
export function leaderIn(chances, margin = 1) {
  const leader = chances.indexOf(Math.max(...chances));
  return chances.every((chance, team) => team === leader || chances[leader] - chance >= margin) ? leader : undefined;
}

/** The team that last had a clear lead. @param {number[][]} curve */
const lastClearLeader = (curve) => curve.flatMap((chances) => leaderIn(chances, CLEAR_LEAD) ?? []).at(-1);

/**
 * A moment that the board alone shows.
 * @param {Turn} turn
 * @param {Places} pegs after it
 * @param {number[][]} curve the chances before it, as far as they are known
 * @returns {Moment | undefined}
 */
export function momentOnBoard(turn, pegs, curve) {
  if (turn.type === 'play' && turn.winner !== undefined) {
    const team = turn.winner;
    const chance = Math.min(100, ...curve.map((chances) => chances[team]));
    const wasBehind = curve.length > 0 && chance < (LOW_CHANCE * 100) / curve[0].length;
    return { kind: wasBehind ? 'comeback' : 'win', turn, team, chance };
  }
  const isAllHome = (/** @type {number} */ seat) =>
    Object.entries(pegs).every(([peg, place]) => ownerOf(Number(peg)) !== seat || place[0] === 'H');
  const last = movesOf(turn).find(({ peg, from, to }) => from[0] !== 'H' && to[0] === 'H' && isAllHome(ownerOf(peg)));
  return last && { kind: 'all_home', seat: ownerOf(last.peg) };
}

/**
 * A moment that the chances show.
 * @param {TableView} table
 * @param {Turn} turn
 * @param {number[][]} curve its last point is the one after that turn
 * @returns {Moment | undefined}
 */
export function momentInChances(table, turn, curve) {
  const [before, after] = curve.slice(-2);
  /** @param {number} team */
  const tookLead = (team) => leaderIn(after) === team && (leaderIn(before) ?? team) !== team;
  const team = teamOf(table, turn.seat);
  const hit = movesOf(turn).find(({ kind, peg }) => kind === 'sent_to_start' && teamOf(table, ownerOf(peg)) !== team);
  if (hit && after[team] - before[team] >= BIG_SWING) {
    const kind = tookLead(team) ? 'hit_for_lead' : 'hit';
    return { kind, turn, victim: ownerOf(hit.peg), team, chance: after[team] };
  }
  const leader = leaderIn(after, CLEAR_LEAD);
  if (leader === undefined || (lastClearLeader(curve.slice(0, -1)) ?? leader) === leader) return undefined;
  return { kind: tookLead(leader) ? 'lead' : 'clear_lead', team: leader };
}
