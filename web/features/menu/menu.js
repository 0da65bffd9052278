import { closeDialogs, openDialog } from '../../lib/dialog.js';
import { h } from '../../lib/dom.js';
import { needTexts, t } from '../../lib/i18n.js';
import { ICONS } from '../../lib/icons.js';
import { navigate } from '../../lib/navigation.js';
import { needStyles } from '../../lib/styles.js';
import { amongStrangers } from '../../lib/table-kind.js';
import { captioned, fold, icon, listItem, note } from '../../lib/widgets.js';
import { wayOut } from '../../net/room/membership.js';
import { offersMuting } from '../../net/room/muted.js';
import { firstSeat, isShared, may, mayArrange, seatsHere } from '../../net/room/roles.js';
import { callLink } from '../../ui/call-link.js';
import { liveDialog } from '../../ui/live-dialog.js';
import { personChoice } from '../../ui/person-choice.js';
import { roster } from '../../ui/roster.js';
import { changeSeatButton } from '../../ui/seat-button.js';
import { invitation, linkBox, linkTo } from '../../ui/share.js';

/** @import { Person } from '../../net/room/people.js' */
/** @import { Room } from '../../net/room/room.js' */

needStyles(import.meta.url, 'menu.css');
needTexts('menu');

const DOOR = 'M10 4H4v16h6M10 12h11M17 8l4 4-4 4';
/** @type {Record<string, string>} */
const ITEM_ICONS = {
  pause: 'M8 5v14M16 5v14',
  stand_in: ICONS.bot,
  end: 'M5 21V4h14l-3 4 3 4H5',
  players: ICONS.people,
  mute: 'M4 4h16v12H10l-4 4v-4H4zM9 7l6 6M15 7l-6 6',
  invite: 'M3 5h18v14H3zM3 6l9 7 9-7',
  settings: 'M4 7h16M4 17h16M9 4v6M15 14v6',
  fair_deal: ICONS.lock,
  records: 'M12 3a9 9 0 1 0 .1 0M10 8l6 4-6 4z',
  television: ICONS.television,
  device: 'M7 3h10v18H7zM11 18h2',
  another: 'M9 4a3.5 3.5 0 1 0 .1 0M2 20q7-11 14 0M19 7v6M16 10h6',
  notifications: 'M4 17h16l-2-3v-4a6 6 0 0 0-12 0v4zM10 21h4',
  separate: 'M9 4a3.5 3.5 0 1 0 .1 0M2 20q7-11 14 0M16 10h6',
  sit: ICONS.person,
  leave: DOOR,
  sign_out: DOOR,
};

/**
 * @param {string} key
 * @param {() => unknown} run once the menu has closed
 */
const item = (key, run) =>
  listItem(key, ITEM_ICONS[key], t(`menu.${key}`), () => {
    closeDialogs();
    run();
  });

/**
 * Items that are one level down; nothing if there are none.
 * @param {'table' | 'seat'} key
 * @param {string} iconPath
 * @param {...(HTMLElement | false | undefined)} items
 */
const group = (key, iconPath, ...items) =>
  items.some(Boolean) &&
  fold(`menu-${key}`, [icon(iconPath), h('span', null, t(`menu.group.${key}`))], h('div', { class: 'items' }, items));

/** @param {Room} room */
export function openMenu(room) {
  const who = personChoice(room, t('menu.for'));
  const preferences = captioned(t('preferences.title'), t('menu.preferences.about'));
  liveDialog(room, t('bar.menu'), () => [
    who.draw(),
    h(
      'div',
      { class: 'items menu' },
      turnItems(room, who.person),
      companyItems(room),
      tableItems(room, who.person),
      seatItems(room, who.person),
      listItem('preferences', ICONS.globe, preferences, room.open.preferences),
    ),
  ]);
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
function turnItems(room, who) {
  const { table } = room.view;
  const view = who()?.view;
  const seats = view?.you?.seats;
  if (!view || !seats || table.status !== 'playing') return undefined;
  return [
    !table.paused &&
      may(view, 'pause') &&
      personalItem('pause', who, (person) => person.attempt({ type: 'pause', on: true })),
    !table.seats[seats[0]].stand_in &&
      personalItem('stand_in', who, (person) =>
        person.attempt({ type: 'stand_in', seat: firstSeat(person), on: true }),
      ),
  ];
}

/** Among strangers there is no host to ask for a seat. @param {import('../../protocol.js').TableView} table */
const takesNewcomers = (table) => !amongStrangers(table) || Object.keys(table.seats).length < table.size;

/** @param {Room} room */
const inviteItem = (room) =>
  takesNewcomers(room.view.table) &&
  item('invite', async () => openDialog({ title: t('invite.title'), content: await invitation(room.code) }));

/** @param {Room} room */
const companyItems = (room) => [
  room.view.game ? item('players', () => openPlayers(room)) : inviteItem(room),
  callLink(room.view.table, 'button'),
  offersMuting(room) && item('mute', room.open.muteOrReport),
  !room.token && takesNewcomers(room.view.table) && item('sit', () => navigate(`/t/${room.code}?join`)),
];

/**
 * @param {Room} room
 * @param {() => Person | undefined} who
 */
function tableItems(room, who) {
  const { table, game } = room.view;
  const seats = who()?.view.you?.seats;
  const mayEnd = table.status === 'playing' && seats?.every((seat) => !table.end_votes.includes(seat));
  return group(
    'table',
    ITEM_ICONS.settings,
    game && inviteItem(room),
    room.people.some(({ view }) => mayArrange(view)) && item('settings', room.open.settings),
    item('television', () => openTelevision(room)),
    game && item('fair_deal', () => room.open.fairDeal()),
    table.games > (table.status === 'playing' ? 1 : 0) && item('records', room.open.records),
    mayEnd && personalItem('end', who, room.open.endGame),
  );
}

/**
 * @param {Room} room
 * @param {() => Person | undefined} who
 */
function seatItems(room, who) {
  const view = who()?.view;
  if (!view) return undefined;
  const leaving = wayOut(view);
  return group(
    'seat',
    ICONS.person,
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
