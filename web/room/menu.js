import { closeDialogs, confirmed, openDialog } from '../lib/dialog.js';
import { h } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { navigate, whenLoaded } from '../lib/navigation.js';
import { preferences } from '../lib/preferences.js';
import { roster } from '../lib/roster.js';
import { button, icon, localChoices, note } from '../lib/widgets.js';
import { savedSeats } from '../net/seats.js';
import { isMuted, setMuted } from '../table/sound.js';
import { liveDialog } from './live-dialog.js';
import { openRecords } from './records.js';
import { changeSeatButton } from './seat-button.js';
import { invitation, linkBox, linkTo } from './share.js';

/** @import { Child } from '../lib/dom.js' */
/** @import { Room } from './room.js' */

/** @type {Record<string, string>} */
const ICONS = {
  pause: 'M8 5v14M16 5v14',
  stand_in: 'M4 8h16v12H4zM12 8V4M9 12v1M15 12v1M9 17h6',
  end: 'M5 21V4h14l-3 4 3 4H5',
  players: 'M9 4a3.5 3.5 0 1 0 .1 0M2 20q7-11 14 0M16 4q5 3.5 0 7M18 15q3 2 4 5',
  invite: 'M3 5h18v14H3zM3 6l9 7 9-7',
  settings: 'M4 7h16M4 17h16M9 4v6M15 14v6',
  fair_deal: 'M5 11h14v9H5zM8 11V8a4 4 0 0 1 8 0v3',
  records: 'M12 3a9 9 0 1 0 .1 0M10 8l6 4-6 4z',
  television: 'M3 5h18v12H3zM8 21h8',
  device: 'M7 3h10v18H7zM11 18h2',
  another: 'M9 4a3.5 3.5 0 1 0 .1 0M2 20q7-11 14 0M19 7v6M16 10h6',
  sit: 'M12 4a3.5 3.5 0 1 0 .1 0M5 20q7-11 14 0',
  leave: 'M10 4H4v16h6M10 12h11M17 8l4 4-4 4',
};

/**
 * @param {string} key
 * @param {() => unknown} run once the menu has closed
 * @param {string} [label]
 */
const item = (key, run, label = t(`menu.${key}`)) =>
  button(key, [icon(ICONS[key] ?? ICONS.sit), label], () => {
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
  const others = savedSeats(room.code).filter(({ token }) => token !== room.token);
  const here = `/t/${room.code}`;
  liveDialog(
    room,
    t('bar.menu'),
    ({ table, game, you }) => [
      you &&
        table.status === 'playing' &&
        group(
          t('menu.group.game'),
          !table.paused && item('pause', () => room.attempt({ type: 'pause', on: true })),
          !table.seats[you.seat].stand_in &&
            item('stand_in', () => room.attempt({ type: 'stand_in', seat: you.seat, on: true })),
          !table.end_votes.includes(you.seat) && item('end', () => proposeEnd(room)),
        ),
      group(
        t('menu.group.table'),
        game && item('players', () => openPlayers(room)),
        item('invite', async () => openDialog({ title: t('invite.title'), content: await invitation(room.code) })),
        you &&
          you.seat === table.host &&
          item('settings', () => whenLoaded(import('./settings.js'), ({ openSettings }) => openSettings(room))),
        game && item('fair_deal', () => whenLoaded(import('./fair-deal.js'), ({ openFairDeal }) => openFairDeal(room))),
        table.games > (table.status === 'playing' ? 1 : 0) && item('records', () => openRecords(room)),
        item('television', () => openTelevision(room)),
      ),
      group(
        t('menu.group.seat'),
        others.map(({ token, name }, i) =>
          item(`other-${i}`, () => navigate(here, { token }), t('landing.continue', { name })),
        ),
        you
          ? [
              item('device', () => openDeviceLink(room)),
              item('another', () => navigate(`${here}?join`)),
              item('leave', () => whenLoaded(import('./seat-dialog.js'), ({ leave }) => leave(room))),
            ]
          : item('sit', () => navigate(`${here}?join`)),
      ),
    ],
    group(t('menu.group.device'), soundSwitch(), preferences()),
  );
}

const soundSwitch = () =>
  localChoices({
    key: 'sound',
    title: t('menu.sound'),
    values: [true, false],
    value: !isMuted(),
    label: (on) => t(on ? 'common.on' : 'common.off'),
    choose: (on) => setMuted(!on),
  });

/** @param {Room} room */
async function proposeEnd(room) {
  if (await confirmed({ title: t('menu.end'), text: t('menu.end.about'), yes: t('banner.end.yes') })) {
    room.attempt({ type: 'vote_end', agree: true });
  }
}

/** @param {Room} room */
const openPlayers = (room) =>
  liveDialog(room, t('menu.players'), ({ table, you }) => [
    roster(table, (seat) => changeSeatButton(room, seat), you?.seat),
    note(t('bar.watching', { count: table.spectators })),
  ]);

/** @param {Room} room */
async function openDeviceLink(room) {
  const link = await linkTo(`/t/${room.code}#token=${room.token}`);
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
