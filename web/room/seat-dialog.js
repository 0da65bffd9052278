/** What a player can do with their own seat, and the host with any. */

import { confirmed, openDialog } from '../lib/dialog.js';
import { h } from '../lib/dom.js';
import { showError } from '../lib/errors.js';
import { form, nameField } from '../lib/form.js';
import { LEVELS } from '../lib/house.js';
import { t } from '../lib/i18n.js';
import { allSeats, COLOURS, pegIcon, playerName, teamName } from '../lib/players.js';
import { toast } from '../lib/toast.js';
import { button, choices, nameText, row } from '../lib/widgets.js';
import { liveDialog } from './live-dialog.js';
import { linkBox, linkTo } from './share.js';

/** @import { TableView } from '../protocol.js' */
/** @import { Room } from './room.js' */

/**
 * @param {Room} room
 * @param {number} seat
 */
export function openSeat(room, seat) {
  const own = seat === room.view.you?.seat;
  const { name, kind } = room.view.table.seats[seat];
  const close = () => dialog.close();
  const dialog = liveDialog(room, own ? t('menu.group.seat') : playerName(room.view.table, seat), ({ table, you }) => {
    const player = table.seats[seat];
    if (own) return you?.seat === seat ? [...ownTools(room, seat), moveTool(room, seat)] : undefined;
    // Once someone else sits here, these buttons would act on the wrong person.
    const unchanged = player?.kind === kind && (kind === 'bot' || player.name === name);
    return unchanged && you?.seat === table.host
      ? [...hostTools(room, seat, close), moveTool(room, seat, close)]
      : undefined;
  });
}

/**
 * @param {Room} room
 * @param {number} seat
 */
function ownTools(room, seat) {
  const { table } = room.view;
  const others = Object.values(table.seats).filter((player) => player.kind === 'human' && player !== table.seats[seat]);
  return [
    table.status === 'lobby' &&
      choices({
        key: 'colour',
        title: t('seat.colour'),
        values: COLOURS.filter((colour) => !others.some((player) => player.colour === colour)),
        value: table.seats[seat].colour,
        label: (colour) => [pegIcon(colour), t(`colour.${colour}`)],
        choose: (colour) => room.attempt({ type: 'set_colour', colour }),
        look: 'colours',
      }),
    row(
      button('rename', t('seat.rename'), () => rename(room, room.view.table.seats[seat].name)),
      table.status !== 'lobby' && table.host !== seat && button('claim', t('seat.claim'), () => claimHost(room, seat)),
      button('leave', t('menu.leave'), () => leave(room), 'danger'),
    ),
  ];
}

/**
 * @param {Room} room
 * @param {number} seat
 * @param {() => void} close
 */
function hostTools(room, seat, close) {
  const { table } = room.view;
  const player = table.seats[seat];
  const person = player.kind === 'human';
  const name = playerName(table, seat);
  const lobby = table.status === 'lobby';
  const remove = async () => {
    const question = {
      title: t('seat.remove'),
      text: t(lobby ? 'seat.remove.lobby' : 'seat.remove.game', { name }),
      yes: t('seat.remove'),
    };
    if (!person || (await confirmed(question))) room.attempt({ type: 'remove', seat });
  };
  const standIn = () => room.attempt({ type: 'stand_in', seat, on: !player.stand_in }).then(close);
  return [
    !person &&
      choices({
        key: 'level',
        title: t('seat.level'),
        values: LEVELS,
        value: player.level,
        label: (level) => t(`level.${level}`),
        choose: (level) => room.attempt({ type: 'add_bot', seat, level }),
      }),
    person &&
      table.status === 'playing' &&
      button('stand-in', t(player.stand_in ? 'seat.stand_in.off' : 'seat.stand_in.on', { name }), standIn),
    person && button('reissue', t('seat.reissue'), () => reissue(room, seat, name)),
    person && button('host', t('seat.make_host'), () => room.attempt({ type: 'make_host', seat })),
    (person || lobby) && button('remove', t('seat.remove'), remove, 'danger'),
  ];
}

/**
 * @param {TableView} table
 * @param {number} seat
 */
const seatLabel = (table, seat) =>
  h(
    'span',
    null,
    nameText(playerName(table, seat)),
    table.teams < table.size && ` · ${teamName(table, seat % table.teams)}`,
  );

/**
 * @param {Room} room
 * @param {number} from
 * @param {() => void} [close]
 */
function moveTool(room, from, close) {
  const { table, you } = room.view;
  if (table.status !== 'lobby' || you?.seat !== table.host) return false;
  return choices({
    key: 'move',
    title: t('seat.move'),
    values: allSeats(table).filter((seat) => seat !== from),
    value: undefined,
    label: (seat) => seatLabel(table, seat),
    choose: (to) => room.attempt({ type: 'move_player', from, to }).then(close),
  });
}

/**
 * @param {Room} room
 * @param {string} current
 */
function rename(room, current) {
  const field = nameField(current);
  const submit = () => field.submit((name) => room.send({ type: 'set_name', name }).then(dialog.close));
  const dialog = openDialog({
    title: t('seat.rename'),
    content: form(submit, field.element, h('button', { class: 'button primary' }, t('common.save'))),
  });
  field.input.focus();
}

/**
 * @param {Room} room
 * @param {number} seat
 */
const claimHost = (room, seat) =>
  room
    .send({ type: 'make_host', seat })
    .catch((error) => (error.code === 'not_allowed' ? toast(t('seat.claim.early')) : showError(error)));

/**
 * @param {Room} room
 * @param {number} seat
 * @param {string} name
 */
async function reissue(room, seat, name) {
  const title = t('seat.reissue');
  if (!(await confirmed({ title, text: t('seat.reissue.about', { name }), yes: t('seat.reissue.yes') }))) return;
  const ok = await room.attempt({ type: 'reissue', seat });
  if (!ok) return;
  const link = await linkTo(`/t/${room.code}#token=${ok.token}`);
  openDialog({ title, content: [h('p', null, t('seat.reissue.send', { name })), linkBox(link, true)] });
}

/** @param {Room} room */
export async function leave(room) {
  const text = t(room.view.game ? 'menu.leave.game' : 'menu.leave.lobby');
  if (!(await confirmed({ title: t('menu.leave'), text, yes: t('menu.leave') }))) return;
  // The server then refuses this seat's token, which takes the visitor to the front page.
  room.leaving = true;
  if (!(await room.attempt({ type: 'leave' }))) room.leaving = false;
}
