/** Lets another person play on this device: someone new, or someone who already has a seat. */

import { h, redraw } from '../../lib/dom.js';
import { showError } from '../../lib/errors.js';
import { needTexts, t } from '../../lib/i18n.js';
import { allSeats, teamOf } from '../../lib/players.js';
import { button, choices, note, withNames } from '../../lib/widgets.js';
import { personAt, personName, seatsHere } from '../../net/room/roles.js';
import { isUnanswered, lookUpSeat, savedSeats, takeSeat } from '../../net/seats.js';
import { form, textField } from '../../ui/form.js';
import { liveDialog } from '../../ui/live-dialog.js';
import { seatLabel } from '../../ui/seat-label.js';
import { peopleNamed } from '../../ui/seated-people.js';
import { askWhoTheyAre } from './returning.js';

/** @import { Room } from '../../net/room/room.js' */

needTexts('seats');

/** @param {Room} room */
export function openAddPlayer(room) {
  // The newcomer may be given the device to type their name, and the hand shows behind the dialog.
  if (room.view.game?.phase === 'play') room.handOver();
  const open = new AbortController();
  const enter = (/** @type {{token: string}} */ { token }) => {
    room.addPerson(token);
    dialog.close();
  };
  const dialog = liveDialog(room, t('menu.another'), () => [note(t('add.about'))], [
    newcomerForm(room, enter, open.signal),
    seatedPeople(room, enter, open.signal),
  ]);
  dialog.element.addEventListener('close', () => open.abort());
}

/**
 * @param {Room} room
 * @param {(seat: {token: string}) => void} enter
 * @param {AbortSignal} signal
 */
function newcomerForm(room, enter, signal) {
  const field = textField(t('add.name'), { autocomplete: 'off', autocapitalize: 'words', spellcheck: 'false' });
  const actions = h('div', { class: 'stack' });
  /** @type {number | undefined} */
  let chosen;

  /** A free seat, on this device's team unless another is chosen; or else a bot's. */
  function place() {
    const { table } = room.view;
    const free = allSeats(table).filter((seat) => !table.seats[seat]);
    const partner = free.find((seat) => teamOf(table, seat) === teamOf(table, seatsHere(room)[0]));
    const bot = allSeats(table).find((seat) => table.seats[seat]?.kind === 'bot');
    return { free, seat: free.find((seat) => seat === chosen) ?? partner ?? free.at(0) ?? bot };
  }

  const submit = () =>
    field.submit(async (name) => {
      const who = await whoIs(room, name);
      if (who !== 'newcomer') return who && enter(await seatOf(room, who));
      const { free, seat } = place();
      enter(await takeSeat(room.code, free.length > 0 ? 'join' : 'requests', { name, seat }, name));
    });
  const element = form(submit, field.element, actions);

  room.watch(({ table }) => {
    const { free, seat } = place();
    element.hidden = seat === undefined;
    redraw(
      actions,
      free.length > 1 &&
        choices({
          key: 'seat',
          title: t('add.seat'),
          values: free,
          value: seat,
          label: (each) => seatLabel(table, each),
          choose(each) {
            chosen = each;
            room.refresh();
          },
        }),
      h('button', { class: 'button primary', 'data-key': 'add' }, t(free.length > 0 ? 'landing.sit' : 'landing.ask')),
    );
  }, signal);
  return element;
}

/**
 * Asks, as the landing page does, whether a name that is already at the table means that person.
 * @param {Room} room
 * @param {string} name
 */
async function whoIs(room, name) {
  // After a lost answer, the namesake at the table is this very newcomer.
  const namesakes = isUnanswered(room.code, name) ? [] : peopleNamed(room.view.table, name);
  if (namesakes.length === 0) return 'newcomer';
  return askWhoTheyAre(namesakes);
}

/**
 * A seat that this browser has saved opens at once. For any other, the host is asked.
 * @param {Room} room
 * @param {{member?: number, name: string}} person
 */
async function seatOf(room, { member, name }) {
  // Only the server knows whose a token is: names repeat, and seats change.
  const saved = savedSeats(room.code);
  const answers = await Promise.all(saved.map(lookUpSeat));
  return saved.find((_, i) => answers[i].you?.member === member) ?? takeSeat(room.code, 'claims', { member }, name);
}

/**
 * @param {Room} room
 * @param {(seat: {token: string}) => void} enter
 * @param {AbortSignal} signal
 */
function seatedPeople(room, enter, signal) {
  const box = h('div', { class: 'stack' });
  room.watch(({ table }) => {
    const elsewhere = allSeats(table).filter((seat) => table.seats[seat]?.kind === 'human' && !personAt(room, seat));
    const seatByMember = new Map(elsewhere.map((seat) => [table.seats[seat].member, seat]));
    const bring = (/** @type {number} */ seat) => {
      const { member, name } = table.seats[seat];
      const label = withNames('add.seated', { name: personName(table, seat) });
      return button(`bring-${member}`, label, () => seatOf(room, { member, name }).then(enter, showError));
    };
    redraw(box, seatByMember.size > 0 && h('h3', null, t('add.seated.title')), [...seatByMember.values()].map(bring));
  }, signal);
  return box;
}
