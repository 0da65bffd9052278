/** What a player can do with their own seat, and the host with any. */

import { h } from '../../lib/dom.js';
import { needTexts, t } from '../../lib/i18n.js';
import { allSeats, COLOURS, pegIcon, playerName } from '../../lib/players.js';
import { needStyles } from '../../lib/styles.js';
import { seatsAreGiven } from '../../lib/table-kind.js';
import { choices, fold } from '../../lib/widgets.js';
import { firstSeat, hostHere, isShared, personAt, removerHere } from '../../net/room/roles.js';
import { liveDialog } from '../../ui/live-dialog.js';
import { describeSeat } from '../../ui/roster.js';
import { hasSeatTools } from '../../ui/seat-button.js';
import { seatLabel } from '../../ui/seat-label.js';
import { hostTools, removeButton } from './host-tools.js';
import { ownTools } from './own-tools.js';
import { items } from './tool.js';

/** @import { Colour, Command } from '../../protocol.js' */
/** @import { Person } from '../../net/room/people.js' */
/** @import { Room } from '../../net/room/room.js' */

needStyles(import.meta.url, 'seat-dialog.css');
needTexts('seats');

/**
 * @param {Room} room
 * @param {number} seat
 */
export function openSeat(room, seat) {
  const owner = personAt(room, seat);
  const { member, kind } = room.view.table.seats[seat];
  const titledByName = !owner || isShared(room);
  const title = titledByName ? playerName(room.view.table, seat) : t('menu.group.seat');
  const close = () => dialog.close();
  const dialog = liveDialog(room, title, () => {
    const host = hostHere(room);
    const actor = owner ?? host ?? removerHere(room, seat);
    const player = actor?.view.table.seats[seat];
    // Once someone else sits here, these buttons would act on the wrong person.
    if (!actor || !room.people.includes(actor) || player?.kind !== kind || player.member !== member) return undefined;
    if (!hasSeatTools(room, seat)) return undefined;
    const about = h('p', { class: 'seat-about' }, pegIcon(player.colour), describeSeat(actor.view.table, seat, []));
    if (!owner && !host) return [about, items(removeButton(room, seat))];
    const lobby = actor.view.table.status === 'lobby';
    /** @type {(colour: Colour) => Command} */
    const recolour = (colour) =>
      owner && seat === firstSeat(owner) ? { type: 'set_colour', colour } : { type: 'set_bot_colour', seat, colour };
    return [
      about,
      lobby && (owner || kind === 'bot') && colourChoice(actor, seat, recolour),
      ...(owner ? ownTools(room, owner, seat) : hostTools(room, actor, seat, close)),
      lobby && !seatsAreGiven(actor.view.table) && moveChoice(host, actor, seat, close),
    ];
  });
  dialog.element.querySelector('h2')?.setAttribute('translate', titledByName ? 'no' : 'yes');
}

/**
 * A bot that has the chosen colour trades it, so only people's colours are left out.
 * @param {Person} actor
 * @param {number} seat
 * @param {(colour: Colour) => Command} command
 */
function colourChoice({ view: { table }, attempt }, seat, command) {
  const own = table.seats[seat];
  const others = Object.values(table.seats).filter((player) => player.kind === 'human' && player !== own);
  return choices({
    key: 'colour',
    title: t(own.kind === 'bot' ? 'seat.colour.bot' : 'seat.colour'),
    values: COLOURS.filter((colour) => !others.some((player) => player.colour === colour)),
    value: own.colour,
    label: (colour) => [pegIcon(colour), t(`colour.${colour}`)],
    choose: (colour) => attempt(command(colour)),
    look: 'colours',
  });
}

/**
 * The host may trade any two seats; a player may move to a free one.
 * @param {Person | undefined} host
 * @param {Person} actor
 * @param {number} from
 * @param {() => void} close
 */
function moveChoice(host, actor, from, close) {
  const { table } = actor.view;
  const values = allSeats(table).filter((seat) => seat !== from && (host || !table.seats[seat]));
  return (
    values.length > 0 &&
    fold(
      'seat-move',
      t('seat.move.title'),
      choices({
        key: 'move',
        title: t(host ? 'seat.move' : 'seat.move.free'),
        values,
        value: undefined,
        label: (seat) => seatLabel(table, seat),
        choose: (to) =>
          (host ? host.attempt({ type: 'move_player', from, to }) : actor.attempt({ type: 'sit', seat: to })).then(
            close,
          ),
        look: 'seat-choice',
      }),
    )
  );
}
