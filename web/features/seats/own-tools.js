/** What a player can do with their own seat. */

import { confirmed, openDialog } from '../../lib/dialog.js';
import { h } from '../../lib/dom.js';
import { needTexts, t } from '../../lib/i18n.js';
import { amongStrangers } from '../../lib/table-kind.js';
import { nameText } from '../../lib/widgets.js';
import { leaveTable, wayOut } from '../../net/room/membership.js';
import { freeTeamSeats, isHost, isShared, may, nameOf, peopleCount } from '../../net/room/roles.js';
import { form, nameField } from '../../ui/form.js';
import { items, tool } from './tool.js';

/** @import { Person } from '../../net/room/people.js' */
/** @import { Room } from '../../net/room/room.js' */

needTexts('menu', 'seats', 'strangers');

/**
 * @param {Room} room
 * @param {Person} person
 * @param {number} seat
 */
export function ownTools(room, person, seat) {
  const { table, you } = person.view;
  const lobby = table.status === 'lobby';
  const free = freeTeamSeats(person.view);
  const leaving = wayOut(person.view);
  const giveUp = () => person.attempt({ type: 'leave_seat', seat });
  return [
    items(
      !you?.provisional && tool('rename', t('seat.rename'), () => rename(person, seat)),
      free.map((each) =>
        tool(
          'also',
          t('seat.another_colour.at', { number: each + 1 }),
          () => person.attempt({ type: 'take_seat', seat: each }),
          each,
        ),
      ),
      lobby && you && you.seats.length > 1 && leaving === 'leave' && tool('give-up', t('seat.give_up'), giveUp),
      (table.host_idle || table.seats[table.host ?? -1]?.absent) &&
        may(person.view, 'take_over') &&
        !isHost(person.view) &&
        tool('claim', t('seat.claim'), () => person.attempt({ type: 'make_host', seat })),
      Boolean(you?.devices?.length) && tool('devices', t('seat.devices'), () => signOutOthers(person)),
      leaving && tool('leave', t(`menu.${leaving}`), () => confirmLeaving(room, person)),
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
 * A table knows nothing that would tell a person's devices apart, so they are signed out together.
 * @param {Person} person
 */
async function signOutOthers(person) {
  const { table, you } = person.view;
  const devices = you?.devices ?? [];
  const text = [
    t('seat.devices.about', { count: devices.length }),
    peopleCount(table) > 1 && !amongStrangers(table) && ` ${t('seat.devices.others')}`,
  ];
  if (await confirmed({ title: t('seat.devices'), text, yes: t('seat.devices.yes') }))
    await Promise.all(devices.map(({ id }) => person.attempt({ type: 'sign_out_device', device: id })));
}

/**
 * @param {Room} room
 * @param {Person} person
 */
export async function confirmLeaving(room, person) {
  const { table, game } = person.view;
  const leaving = wayOut(person.view);
  const title = t(`menu.${leaving}`);
  const seatIsLost = !game ? 'menu.leave.lobby' : amongStrangers(table) ? 'strangers.leave.game' : 'menu.leave.game';
  const text = [
    isShared(room) && h('b', null, nameText(nameOf(person)), ': '),
    t(leaving === 'leave' ? seatIsLost : 'menu.sign_out.about'),
  ];
  // A device that was confirmed while the question was open would give up the seat instead.
  if ((await confirmed({ title, text, yes: title })) && wayOut(person.view) === leaving) await leaveTable(person, '/');
}
