/** Opens another of a circle's tables from one of them. */

import { navigate } from '../../lib/navigation.js';
import { Circle } from '../../net/circle/circle.js';
import { lookUpCircle } from '../../net/circle/memberships.js';
import { playerFor } from './seated.js';
import { openAnotherTable } from './parts/sitting.js';

/**
 * The members who play at this device move there together.
 * @param {import('../../net/room/room.js').Room} room
 * @param {string} code of the circle
 * @param {import('../../net/room/people.js').Person} asker who becomes its host
 */
export async function openNewTable(room, code, asker) {
  const { held } = await lookUpCircle(code);
  if (room.signal.aborted) return;
  // The circle's door is where a device that it doesn't know gets in.
  if (held.every(({ waiting }) => waiting)) return navigate(`/c/${code}`);
  const done = new AbortController();
  room.signal.addEventListener('abort', () => done.abort());
  try {
    const circle = await Circle.fetch(code, held, done.signal);
    const playerOf = (/** @type {Circle['me']} */ who) => playerFor(room, circle.page.now, who);
    const people = circle.people.filter(playerOf);
    circle.me = people.find((each) => playerOf(each) === asker) ?? people[0] ?? circle.me;
    await openAnotherTable(circle, people);
  } finally {
    done.abort();
  }
}
