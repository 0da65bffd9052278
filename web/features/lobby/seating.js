/** The lobby's list of seats, and the ways to fill them. */

import { h } from '../../lib/dom.js';
import { LEVELS, usualLevel } from '../../lib/house.js';
import { needTexts, t } from '../../lib/i18n.js';
import { pegIcon, playsAlone, teamName, teamOf } from '../../lib/players.js';
import { save } from '../../lib/storage.js';
import { button, choices, nameText, note, row } from '../../lib/widgets.js';
import { fillWithBots } from '../../net/room/next-game.js';
import { freeTeamSeats, isShared, mayArrange, seatsHere } from '../../net/room/roles.js';
import { boardPicture } from '../../ui/board-picture.js';
import { callLink } from '../../ui/call-link.js';
import { partnersButton } from '../../ui/circle-buttons.js';
import { roster, seatButton } from '../../ui/roster.js';
import { changeSeatButton } from '../../ui/seat-button.js';

/** @import { Room } from '../../net/room/room.js' */

needTexts('lobby', 'seats');

/** @param {import('../../protocol.js').TableView} table */
export const freeSeatCount = (table) => table.size - Object.keys(table.seats).length;

/** A line for each seat on this device. On a phone, the whole list is below the first screen. @param {Room} room */
export function ownSeats(room) {
  const { table } = room.view;
  return seatsHere(room).flatMap((seat) => {
    if (!table.seats[seat]) return [];
    const { name, colour } = table.seats[seat];
    const place = [t(`colour.${colour}`), !playsAlone(table) && teamName(table, teamOf(table, seat))].filter(Boolean);
    return h(
      'p',
      null,
      pegIcon(colour),
      ` ${t('menu.group.seat')}: `,
      h('b', null, nameText(name)),
      ` · ${place.join(' · ')}`,
    );
  });
}

/** @param {Room} room */
export function seating(room) {
  const { table, you } = room.view;
  const hosting = mayArrange(room.view);
  const anyFree = freeSeatCount(table) > 0;
  // On a shared device these buttons would not say who is meant; each person's own dialog has them.
  const alone = you !== undefined && !isShared(room);
  const actions = (/** @type {number} */ seat) =>
    table.seats[seat]
      ? changeSeatButton(room, seat)
      : [
          alone && seatButton(table, seat, 'sit', t('seat.sit'), () => room.attempt({ type: 'sit', seat })),
          hosting &&
            seatButton(table, seat, 'bot', t('seat.add_bot'), () =>
              room.attempt({ type: 'add_bot', seat, level: usualLevel() }),
            ),
        ];
  const [spare] = alone ? freeTeamSeats(room.view) : [];
  const score =
    table.score.some((wins) => wins > 0) && h('b', null, ` ${t('result.score')}: ${table.score.join(' – ')}`);
  return [
    callLink(table, 'button'),
    h(
      'div',
      { class: 'lobby-board' },
      boardPicture(table.size, table.seats),
      note([t(playsAlone(table) ? 'lobby.alone' : 'lobby.teams'), score]),
    ),
    roster(table, actions, seatsHere(room)),
    hosting && anyFree && levelChoice(room),
    row(
      hosting && anyFree && button('fill', t('lobby.fill'), () => fillWithBots(room, usualLevel)),
      hosting && button('shuffle', t('lobby.shuffle'), () => room.attempt({ type: 'shuffle_seats' })),
      partnersButton(room),
      you && anyFree && button('another', t('menu.another'), room.open.addPlayer),
      spare !== undefined &&
        button(`also-${spare}`, t('seat.another_colour'), () => room.attempt({ type: 'take_seat', seat: spare })),
    ),
  ];
}

/** @param {Room} room */
const levelChoice = (room) =>
  choices({
    key: 'level',
    title: t('lobby.level'),
    values: LEVELS,
    value: usualLevel(),
    label: (level) => t(`level.${level}`),
    choose(level) {
      save('level', level);
      room.refresh();
    },
  });
