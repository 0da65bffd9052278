import { closeDialogs, openDialog } from '../../lib/dialog.js';
import { h } from '../../lib/dom.js';
import { needTexts, t } from '../../lib/i18n.js';
import { navigate } from '../../lib/navigation.js';
import { needStyles } from '../../lib/styles.js';
import { amongStrangers } from '../../lib/table-kind.js';
import { button, icon, note } from '../../lib/widgets.js';
import { wayOut } from '../../net/room/membership.js';
import { offersMuting } from '../../net/room/muted.js';
import { firstSeat, isShared, may, mayArrange, seatsHere } from '../../net/room/roles.js';
import { callLink } from '../../ui/call-link.js';
import { liveDialog } from '../../ui/live-dialog.js';
import { personChoice } from '../../ui/person-choice.js';
import { preferences } from '../../ui/preferences.js';
import { roster } from '../../ui/roster.js';
import { changeSeatButton } from '../../ui/seat-button.js';
import { invitation, linkBox, linkTo } from '../../ui/share.js';
import { deviceSwitches } from './device-switches.js';

/** @import { Child } from '../../lib/dom.js' */
/** @import { Person } from '../../net/room/people.js' */
/** @import { Room } from '../../net/room/room.js' */

needStyles(import.meta.url, 'menu.css');
needTexts('menu');

const DOOR = 'M10 4H4v16h6M10 12h11M17 8l4 4-4 4';
/** @type {Record<string, string>} */
const ICONS = {
  pause: 'M8 5v14M16 5v14',
  stand_in: 'M4 8h16v12H4zM12 8V4M9 12v1M15 12v1M9 17h6',
  end: 'M5 21V4h14l-3 4 3 4H5',
  players: 'M9 4a3.5 3.5 0 1 0 .1 0M2 20q7-11 14 0M16 4q5 3.5 0 7M18 15q3 2 4 5',
  mute: 'M4 4h16v12H10l-4 4v-4H4zM9 7l6 6M15 7l-6 6',
  invite: 'M3 5h18v14H3zM3 6l9 7 9-7',
  settings: 'M4 7h16M4 17h16M9 4v6M15 14v6',
  fair_deal: 'M5 11h14v9H5zM8 11V8a4 4 0 0 1 8 0v3',
  records: 'M12 3a9 9 0 1 0 .1 0M10 8l6 4-6 4z',
  television: 'M3 5h18v12H3zM8 21h8',
  device: 'M7 3h10v18H7zM11 18h2',
  another: 'M9 4a3.5 3.5 0 1 0 .1 0M2 20q7-11 14 0M19 7v6M16 10h6',
  notifications: 'M4 17h16l-2-3v-4a6 6 0 0 0-12 0v4zM10 21h4',
  separate: 'M9 4a3.5 3.5 0 1 0 .1 0M2 20q7-11 14 0M16 10h6',
  sit: 'M12 4a3.5 3.5 0 1 0 .1 0M5 20q7-11 14 0',
  leave: DOOR,
  sign_out: DOOR,
};

/**
 * @param {string} key
 * @param {() => unknown} run once the menu has closed
 */
const item = (key, run) =>
  button(key, [icon(ICONS[key]), t(`menu.${key}`)], () => {
    closeDialogs();
    run();
  });

/**
 * @param {string} title
 * @param {...Child} items
 */
const group = (title, ...items) => h('div', { class: 'menu-group' }, h('h3', null, title), ...items);

/** @param {Room} room */
export function openMenu(room) {
  const who = personChoice(room, t('menu.for'));
  const draw = () => [who.draw(), gameItems(room, who.person), tableItems(room), seatItems(room, who.person)];
  liveDialog(room, t('bar.menu'), draw, group(t('menu.group.device'), deviceSwitches(room), preferences()));
}

/**
 * An item that acts for the chosen person. It asks who that is when pressed, since a redraw may keep it.
 * @param {string} key
 * @param {() => Person | undefined} who
 * @param {(person: Person) => unknown} run
 */
const personalItem = (key, who, run) =>
  item(key, () => {
    const person = who();
    if (person) run(person);
  });

/**
 * @param {Room} room
 * @param {() => Person | undefined} who
 */
function gameItems(room, who) {
  const { table } = room.view;
  const view = who()?.view;
  const seats = view?.you?.seats;
  if (!view || !seats || table.status !== 'playing') return undefined;
  return group(
    t('menu.group.game'),
    !table.paused &&
      may(view, 'pause') &&
      personalItem('pause', who, (person) => person.attempt({ type: 'pause', on: true })),
    !table.seats[seats[0]].stand_in &&
      personalItem('stand_in', who, (person) =>
        person.attempt({ type: 'stand_in', seat: firstSeat(person), on: true }),
      ),
    !seats.some((seat) => table.end_votes.includes(seat)) && personalItem('end', who, room.open.endGame),
  );
}

/** Among strangers there is no host to ask for a seat. @param {import('../../protocol.js').TableView} table */
const takesNewcomers = (table) => !amongStrangers(table) || Object.keys(table.seats).length < table.size;

/** @param {Room} room */
function tableItems(room) {
  const { table, game } = room.view;
  return group(
    t('menu.group.table'),
    callLink(table, 'button'),
    game && item('players', () => openPlayers(room)),
    offersMuting(room) && item('mute', room.open.muteOrReport),
    takesNewcomers(table) &&
      item('invite', async () => openDialog({ title: t('invite.title'), content: await invitation(room.code) })),
    room.people.some(({ view }) => mayArrange(view)) && item('settings', room.open.settings),
    game && item('fair_deal', () => room.open.fairDeal()),
    table.games > (table.status === 'playing' ? 1 : 0) && item('records', room.open.records),
    item('television', () => openTelevision(room)),
  );
}

/**
 * @param {Room} room
 * @param {() => Person | undefined} who
 */
function seatItems(room, who) {
  const title = t('menu.group.seat');
  const view = who()?.view;
  if (!view)
    return (
      !room.token &&
      takesNewcomers(room.view.table) &&
      group(
        title,
        item('sit', () => navigate(`/t/${room.code}?join`)),
      )
    );
  const leaving = wayOut(view);
  return group(
    title,
    personalItem('device', who, ({ token }) => openDeviceLink(room.code, token)),
    item('notifications', room.open.notifications),
    !amongStrangers(view.table) && item('another', room.open.addPlayer),
    isShared(room) && personalItem('separate', who, ({ token }) => room.removePerson(token)),
    leaving && personalItem(leaving, who, room.open.leave),
  );
}

/** @param {Room} room */
const openPlayers = (room) =>
  liveDialog(room, t('menu.players'), ({ table }) => [
    roster(table, (seat) => changeSeatButton(room, seat), seatsHere(room)),
    note(t('bar.watching', { count: table.spectators })),
  ]);

/**
 * @param {string} code
 * @param {string} [token]
 */
async function openDeviceLink(code, token) {
  const link = await linkTo(`/t/${code}#token=${token}`);
  openDialog({ title: t('menu.device'), content: [h('p', null, t('menu.device.about')), linkBox(link, true)] });
}

/** @param {Room} room */
async function openTelevision(room) {
  const path = `/t/${room.code}?tv`;
  const content = [
    h('p', null, t('menu.television.about')),
    linkBox(await linkTo(path), true),
    h('a', { class: 'button', href: path, target: '_blank' }, t('menu.television.open')),
  ];
  openDialog({ title: t('menu.television'), content });
}
