/** Asking for another game, and who has. The server deals once everyone has asked. */

import { listText, t } from '../../lib/i18n.js';
import { allSeats } from '../../lib/players.js';
import { amongStrangers } from '../../lib/table-kind.js';
import { button } from '../../lib/widgets.js';
import { dealGame, hasAsked } from '../../net/room/next-game.js';
import { firstSeat, may, personName, seatsHere } from '../../net/room/roles.js';

/** @import { TableView } from '../../protocol.js' */
/** @import { Room } from '../../net/room/room.js' */

/** @param {TableView} table */
const seatsYetToAsk = (table) =>
  allSeats(table).filter((seat) => table.seats[seat]?.kind === 'human' && !table.another_game?.includes(seat));

/** @param {Room} room */
const dealerHere = ({ people }) => people.find(({ view }) => may(view, 'rematch'));

/** Who has asked; and for someone who has, what the game waits for. @param {Room} room */
export function whoHasAsked(room) {
  const { table } = room.view;
  const namesAt = (/** @type {number[]} */ seats) => [...new Set(seats.map((seat) => personName(table, seat)))];
  const [keen, missing] = [namesAt(table.another_game ?? []), namesAt(seatsYetToAsk(table))];
  if (keen.length === 0) return '';
  const awaited =
    missing.length > 0
      ? t('result.waiting_for', { names: listText(missing) })
      : !dealerHere(room) && t('result.waiting', { name: personName(table, table.host ?? 0) });
  const sentences = [t('result.keen', { names: listText(keen), count: keen.length }), hasAsked(room) && awaited];
  return sentences.filter(Boolean).join(' ');
}

/** A shared device speaks for all its people. @param {Room} room @param {boolean} on */
async function ask(room, on) {
  for (const person of room.people.filter(({ view }) => may(view, 'another_game'))) {
    if (person.view.table.status !== 'finished' || !(await person.attempt({ type: 'another_game', on }))) return;
  }
}

/** @param {Room} room */
export function anotherGameButtons(room) {
  const { table, you } = room.view;
  if (you && amongStrangers(table)) {
    const again = () => room.open.strangersTable(room.view.table.seats[firstSeat(room)].name);
    return button('rematch', t('result.rematch'), again, 'primary large');
  }
  if (!room.people.some(({ view }) => may(view, 'another_game'))) return false;
  const dealer = dealerHere(room);
  const deal = (/** @type {string} */ label, /** @type {string} */ look) =>
    dealer && button('rematch', label, () => dealGame(dealer, 'rematch'), look);
  if (dealer && seatsYetToAsk(table).every((seat) => seatsHere(room).includes(seat))) {
    return deal(t(hasAsked(room) ? 'result.deal' : 'result.another'), 'primary large');
  }
  // One key for both, so that the focus stays on it.
  return hasAsked(room)
    ? [button('another', t('result.not_yet'), () => ask(room, false), 'quiet'), deal(t('result.deal'), '')]
    : [button('another', t('result.another'), () => ask(room, true), 'primary large'), deal(t('result.deal'), 'quiet')];
}
