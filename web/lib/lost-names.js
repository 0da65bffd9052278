/** The operator can take a name out of a table. No event tells of it: the name is just no longer in the view. */

/** @import { View } from '../protocol.js' */

/** @param {View} view */
const namesIn = ({ table, game, log = {}, chat = {} }) => [
  ...Object.values(table.seats).flatMap(({ kind, name }) => (kind === 'human' ? name : [])),
  ...(table.former ?? []).map(({ name }) => name),
  ...Object.values(log).flatMap((event) => (event.type === 'notice' && event.name) || []),
  ...Object.values(chat).map(({ name }) => name),
  ...(game?.ended ? [game.ended.by, ...game.ended.without] : []),
];

/**
 * Makes a function that is given each view, and returns the names that the one before had and this one lacks.
 * They include names that have only been changed, or have dropped off the end of the log.
 * @returns {(view: View) => string[]}
 */
export function lostNames() {
  /** @type {string[]} */
  let known = [];
  return (view) => {
    const before = known;
    known = namesIn(view);
    return before.filter((name) => !known.includes(name));
  };
}

/**
 * Removes those of an element's children that mention any of these names.
 * @param {Element} parent
 * @param {string[]} names
 */
export function dropMentions(parent, names) {
  for (const child of [...parent.children]) if (names.some((name) => child.textContent?.includes(name))) child.remove();
}
