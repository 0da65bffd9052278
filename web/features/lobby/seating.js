/** Who is here, and one level down the ways to fill and change the seats. */

import { h } from '../../lib/dom.js';
import { LEVELS, usualLevel } from '../../lib/house.js';
import { needTexts, t } from '../../lib/i18n.js';
import { ICONS } from '../../lib/icons.js';
import { allSeats, playsAlone } from '../../lib/players.js';
import { save } from '../../lib/storage.js';
import { choices, fold, listItem, note, row } from '../../lib/widgets.js';
import { fillWithBots } from '../../net/room/next-game.js';
import { freeTeamSeats, isShared, mayArrange, seatsHere } from '../../net/room/roles.js';
import { callLink } from '../../ui/call-link.js';
import { partnersButton } from '../../ui/circle-buttons.js';
import { roster, seatButton } from '../../ui/roster.js';
import { changeSeatButton } from '../../ui/seat-button.js';
import { seatLabel } from '../../ui/seat-label.js';

/** @import { Room } from '../../net/room/room.js' */

needTexts('lobby', 'seats');

const TOOL_ICONS = {
  shuffle: 'M3 7h4l9 10h5M3 17h4l9-10h5M18 4l3 3-3 3M18 14l3 3-3 3',
  another: 'M9 4a3.5 3.5 0 1 0 .1 0M2 20q7-11 14 0M19 7v6M16 10h6',
  colour: 'M9 6a6 6 0 1 0 .1 0M15 6a6 6 0 1 0 .1 0',
};

/** @param {import('../../protocol.js').TableView} table */
export const freeSeats = (table) => allSeats(table).filter((seat) => !table.seats[seat]);

/** @param {Room} room */
export function whoIsHere(room) {
  const { table } = room.view;
  return [
    roster(table, (seat) => table.seats[seat] && changeSeatButton(room, seat), seatsHere(room), 'tiles'),
    table.score.some((wins) => wins > 0) && h('b', null, `${t('result.score')}: ${table.score.join(' – ')}`),
    callLink(table, 'button'),
    partnersButton(room),
  ];
}

/** Nothing for someone who could change nothing. @param {Room} room */
export function seatTools(room) {
  const { table, you } = room.view;
  const [hosting, free] = [mayArrange(room.view), freeSeats(table)];
  if (!you || (!hosting && free.length === 0)) return undefined;
  // On a shared device these buttons would not say who is meant; each person's own dialog has them.
  const alone = !isShared(room);
  const [spare] = alone ? freeTeamSeats(room.view) : [];
  const addBot = (/** @type {number} */ seat) => room.attempt({ type: 'add_bot', seat, level: usualLevel() });
  const freeSeat = (/** @type {number} */ seat) =>
    h(
      'li',
      { class: 'row' },
      seatLabel(table, seat),
      row(
        alone && seatButton(table, seat, 'sit', t('seat.sit'), () => room.attempt({ type: 'sit', seat }), 'quiet'),
        hosting && seatButton(table, seat, 'bot', t('seat.add_bot'), () => addBot(seat), 'quiet'),
      ),
    );
  return fold(
    'lobby-seats',
    t(hosting ? 'lobby.seats.host' : 'lobby.seats'),
    note(t(playsAlone(table) ? 'lobby.alone' : 'lobby.teams')),
    (alone || hosting) && free.length > 0 && h('ul', { class: 'free-seats' }, free.map(freeSeat)),
    hosting && free.length > 0 && levelChoice(room),
    h(
      'div',
      { class: 'items' },
      hosting && free.length > 0 && listItem('fill', ICONS.bot, t('lobby.fill'), () => fillWithBots(room, usualLevel)),
      hosting &&
        listItem('shuffle', TOOL_ICONS.shuffle, t('lobby.shuffle'), () => room.attempt({ type: 'shuffle_seats' })),
      free.length > 0 && listItem('another', TOOL_ICONS.another, t('menu.another'), room.open.addPlayer),
      spare !== undefined &&
        listItem(`also-${spare}`, TOOL_ICONS.colour, t('seat.another_colour'), () =>
          room.attempt({ type: 'take_seat', seat: spare }),
        ),
    ),
  );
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
