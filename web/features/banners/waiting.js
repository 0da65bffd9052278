/** Banners for someone at this device who has asked to be let in. */

import { showError } from '../../lib/errors.js';
import { needTexts, t } from '../../lib/i18n.js';
import { button, nameText } from '../../lib/widgets.js';
import { leaveTable } from '../../net/room/membership.js';
import { takeSeat } from '../../net/seats.js';
import { banner, checkWord } from '../../ui/banner.js';

/** @import { Person } from '../../net/room/people.js' */
/** @import { Room } from '../../net/room/room.js' */

needTexts('banners');

/** @param {Room} room */
export const waitingBanners = (room) =>
  room.people.filter(({ request }) => request).map((person) => waiting(room, person));

/**
 * @param {Room} room
 * @param {Person} person
 */
function waiting(room, person) {
  const { table } = person.view;
  const { id = -1, word } = person.request ?? {};
  const request = table.requests[id];
  const players = Object.values(table.seats);
  const who = request && room.people.length > 1 ? [nameText(request.name), ': '] : [];
  const text = (/** @type {string} */ news) => [...who, news, ' ', word && checkWord('banner.waiting.word', word)];
  const withdraw = button(
    `withdraw-${id}`,
    t('banner.withdraw'),
    () => leaveTable(person, `/t/${room.code}?join`),
    'quiet',
  );

  if (request && request.kind !== 'device' && players.length < table.size && !table.closed) {
    const sit = button(`sit-${id}`, t('landing.sit'), () => takeFreeSeat(room, person, request.name));
    return banner(text(t('banner.waiting.free')), sit, withdraw);
  }
  if (!table.presence_unknown && !players.some(({ kind, connected }) => kind === 'human' && connected)) {
    const newGame = button(`new-game-${id}`, t('banner.waiting.new_game'), () => leaveTable(person, '/'));
    return banner(text(t('banner.waiting.nobody')), newGame, withdraw);
  }
  return banner(text(t('banner.waiting')), withdraw);
}

/**
 * The request is withdrawn only once the seat is theirs, since someone else may get there first.
 * @param {Room} room
 * @param {Person} person
 * @param {string} name
 */
async function takeFreeSeat(room, person, name) {
  // If only the withdrawal failed the last time, they have their seat already.
  if (!(await person.joining)) {
    person.joining = takeSeat(room.code, 'join', { name }, name).then(({ token }) => {
      room.addPerson(token);
      return true;
    }, showError);
  }
  // `takeSeat` has withdrawn it already if this browser had saved it.
  if (await person.joining) await person.send({ type: 'withdraw' }).catch(() => {});
}
