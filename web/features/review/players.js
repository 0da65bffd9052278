/** A review's players as people: someone who played two colours is one player. */

/** @import { Review, ReviewedPlayer, View } from '../../protocol.js' */
/** @typedef {ReviewedPlayer & {seats: number[]}} Player */

const MOST_MISTAKES = 3;

/** @param {ReviewedPlayer[]} parts @returns {Player} */
function together(parts) {
  const sum = (/** @type {'luck' | 'loss' | 'choices' | 'mistakes'} */ figure) =>
    parts.reduce((total, part) => total + part[figure], 0);
  // An earlier release also named best moves that didn't stand out. Those have no `why`.
  const [best] = parts.flatMap(({ best }) => (best?.why ? best : [])).sort((a, b) => b.gap - a.gap);
  const costliest = parts.flatMap((part) => part.costliest).sort((a, b) => b.gap - a.gap);
  return {
    ...parts[0],
    ...{ luck: sum('luck'), loss: sum('loss'), choices: sum('choices'), mistakes: sum('mistakes') },
    seats: parts.map(({ seat }) => seat),
    best,
    costliest: costliest.slice(0, MOST_MISTAKES),
  };
}

/** By seat. A person's stand-in is a player of its own. @param {Review} review */
export function playersOf({ players }) {
  /** @type {Map<unknown, ReviewedPlayer[]>} */
  const people = new Map();
  for (const player of [...players].sort((a, b) => a.seat - b.seat)) {
    const who = player.member === undefined ? player : `${player.member} ${player.kind}`;
    people.set(who, [...(people.get(who) ?? []), player]);
  }
  return [...people.values()].map(together);
}

/**
 * The turns that someone took in person. It goes by who they are, since seats and names pass from one to another.
 * @param {Player[]} players
 * @param {View} view theirs
 */
export const ownTurns = (players, { you }) =>
  you && players.find(({ member, kind }) => kind === 'human' && member === you.member);
