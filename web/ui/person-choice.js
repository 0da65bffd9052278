import { choices, nameText } from '../lib/widgets.js';
import { isShared, nameOf, playersHere } from '../net/room/roles.js';

/**
 * Lets the people on a shared device say which of them is meant. Until they do, it is whoever has the screen.
 * @param {import('../net/room/room.js').Room} room
 * @param {string} title
 */
export function personChoice(room, title) {
  /** @type {number | undefined} */
  let chosen;
  const member = (/** @type {number | undefined} */ id) =>
    playersHere(room).find(({ view }) => view.you?.member === id);
  const person = () => member(chosen) ?? member(room.view.you?.member);
  return {
    /** Nobody, for a spectator. */
    person,
    draw: () =>
      isShared(room) &&
      choices({
        key: 'person',
        title,
        values: playersHere(room).map(({ view }) => view.you?.member),
        value: person()?.view.you?.member,
        label: (id) => nameText(nameOf(member(id) ?? room)),
        choose(id) {
          chosen = id;
          room.refresh();
        },
        look: 'person-choice',
      }),
  };
}
