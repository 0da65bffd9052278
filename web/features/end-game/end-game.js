/** The questions before a game is ended early. */

import { confirmed, openDialog } from '../../lib/dialog.js';
import { h } from '../../lib/dom.js';
import { needTexts, t } from '../../lib/i18n.js';
import { navigate } from '../../lib/navigation.js';
import { button, withNames } from '../../lib/widgets.js';
import { holdsSeat, namesAt, peopleCount } from '../../net/room/roles.js';
import { circleOf } from '../../ui/circle-buttons.js';

/** @import { Person } from '../../net/room/people.js' */
/** @import { Room } from '../../net/room/room.js' */

needTexts('banners');

/**
 * The first step, which passes nobody over.
 * @param {Room} room
 * @param {Person} person
 */
export const proposeEnd = (room, person) =>
  voteIfConfirmed(room, person, [], {
    title: t('menu.end'),
    text: t(peopleCount(person.view.table) > 1 ? 'menu.end.about' : 'menu.end.alone'),
    yes: t('banner.end.yes'),
  });

/**
 * The further step, which passes over only those whom it names.
 * @param {Room} room
 * @param {Person} person
 * @param {number[]} seats of people who are away
 */
export function endWithout(room, person, seats) {
  const { table } = person.view;
  const names = namesAt(table, seats);
  const members = seats.flatMap((seat) => table.seats[seat].member ?? []);
  return voteIfConfirmed(room, person, members, {
    title: t('menu.end'),
    text: withNames('end.without.about', { names }),
    yes: t('end.without.yes', { names }),
  });
}

/**
 * @param {Room} room
 * @param {Person} person
 * @param {number[]} without members
 * @param {Parameters<typeof confirmed>[0]} question
 */
async function voteIfConfirmed(room, person, without, question) {
  const { games, paused, end_votes } = person.view.table;
  // Whoever has voted has been offered the new table already.
  const hasVoted = end_votes.some((seat) => holdsSeat(person.view, seat));
  if (paused && !hasVoted && !(await declinesNewTable(room, person))) return;
  // The next game may have been dealt while the question was open.
  if ((await confirmed(question)) && person.view.table.games === games)
    await person.attempt({ type: 'agree_to_end', without });
}

/**
 * A paused game is often being kept for another day, and whoever wants to play now has no need to end it.
 * @param {Room} room
 * @param {Person} person
 * @returns {Promise<boolean>} whether they want to end it all the same
 */
const declinesNewTable = (room, person) =>
  new Promise((resolve) => {
    const circle = circleOf(room);
    const startNew = () => (circle ? room.open.circleTable(circle, person) : navigate('/'));
    const goOn = () => {
      resolve(true);
      dialog.close();
    };
    const dialog = openDialog({
      title: t('end.paused.title'),
      content: [
        h('p', null, t('end.paused')),
        button('new-table', t('end.paused.new_table'), startNew, 'primary large'),
        button('end-anyway', t('end.paused.end'), goOn),
      ],
      onClose: () => resolve(false),
    });
  });
