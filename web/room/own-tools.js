/** What a player can do with their own seat. */

import { confirmed, openDialog } from '../lib/dialog.js';
import { h } from '../lib/dom.js';
import { showError } from '../lib/errors.js';
import { form, nameField } from '../lib/form.js';
import { loadTexts, t } from '../lib/i18n.js';
import { toast } from '../lib/toast.js';
import { button, choices, nameText, row } from '../lib/widgets.js';
import { leaveTable } from './membership.js';
import { freeTeamSeats, isHost, isShared, nameOf } from './roles.js';

/** @import { Person } from './people.js' */
/** @import { Room } from './room.js' */

/**
 * @param {Room} room
 * @param {Person} person
 * @param {number} seat
 */
export function ownTools(room, person, seat) {
  const { table, you } = person.view;
  const lobby = table.status === 'lobby';
  const free = freeTeamSeats(person.view);
  const giveUp = () => person.attempt({ type: 'leave_seat', seat });
  return [
    free.length > 0 &&
      choices({
        key: 'also',
        title: t('seat.another_colour'),
        values: free,
        value: undefined,
        label: (each) => t('seat.another_colour.at', { number: each + 1 }),
        choose: (each) => person.attempt({ type: 'take_seat', seat: each }),
      }),
    row(
      button('rename', t('seat.rename'), () => rename(person, seat)),
      lobby && you && you.seats.length > 1 && button('give-up', t('seat.give_up'), giveUp),
      (!lobby || table.host_idle) &&
        !table.among_strangers &&
        !isHost(person.view) &&
        button('claim', t('seat.claim'), () => actAsHost(person, seat)),
      button('leave', t('menu.leave'), () => confirmLeaving(room, person), 'danger'),
    ),
  ];
}

/**
 * @param {Person} person
 * @param {number} seat
 */
function rename(person, seat) {
  const field = nameField(person.view.table.seats[seat].name);
  const submit = () => field.submit((name) => person.send({ type: 'set_name', name }).then(dialog.close));
  const dialog = openDialog({
    title: t('seat.rename'),
    content: form(submit, field.element, h('button', { class: 'button primary' }, t('common.save'))),
  });
  field.input.focus();
}

/**
 * @param {Person} person
 * @param {number} seat
 */
const actAsHost = (person, seat) =>
  person
    .send({ type: 'make_host', seat })
    .catch((error) => (error.code === 'not_allowed' ? toast(t('seat.claim.early')) : showError(error)));

/**
 * @param {Room} room
 * @param {Person} person
 */
export async function confirmLeaving(room, person) {
  const { table, game } = person.view;
  if (table.among_strangers) await loadTexts('strangers');
  const text = [
    isShared(room) && h('b', null, nameText(nameOf(person)), ': '),
    t(!game ? 'menu.leave.lobby' : table.among_strangers ? 'strangers.leave.game' : 'menu.leave.game'),
  ];
  if (await confirmed({ title: t('menu.leave'), text, yes: t('menu.leave') })) await leaveTable(person, '/');
}
