/** Banners for someone at this device who has asked to be let in. */

import { showError } from '../../lib/errors.js';
import { t } from '../../lib/i18n.js';
import { button, nameText } from '../../lib/widgets.js';
import { api } from '../../net/api.js';
import { takeSeat } from '../../net/seats.js';
import { leaveTable } from '../membership.js';
import { banner } from './banner.js';

/** @import { Person } from '../people.js' */
/** @import { Room } from '../room.js' */

/**
 * Makes a function that lists them.
 * @param {Room} room
 */
export function waitingBanners(room) {
  /** @type {Map<Person, number | undefined>} a view doesn't say which request is its own */
  const requests = new Map();

  /** @param {Person} person */
  function requestOf(person) {
    if (!requests.has(person)) {
      requests.set(person, undefined);
      api(`tables/${room.code}`, { token: person.token }).then(
        ({ you }) => {
          requests.set(person, you?.request);
          if (!room.signal.aborted) room.refresh();
        },
        () => requests.delete(person),
      );
    }
    return requests.get(person);
  }

  return () =>
    room.people.filter(({ token, view }) => token && !view.you).map((each) => waiting(room, each, requestOf(each)));
}

/**
 * @param {Room} room
 * @param {Person} person
 * @param {number} [id] of their request
 */
function waiting(room, person, id = -1) {
  const { table } = person.view;
  const request = table.requests[id];
  const players = Object.values(table.seats);
  const who = request && room.people.length > 1 ? [nameText(request.name), ': '] : [];
  const withdraw = button(`withdraw-${id}`, t('banner.withdraw'), () => leaveTable(person, `/t/${room.code}?join`));

  if (request && request.kind !== 'device' && players.length < table.size && !table.closed) {
    const sit = button(`sit-${id}`, t('landing.sit'), () => takeFreeSeat(room, person, request.name));
    return banner([...who, t('banner.waiting.free')], sit, withdraw);
  }
  if (!table.presence_unknown && !players.some(({ kind, connected }) => kind === 'human' && connected)) {
    const newGame = button(`new-game-${id}`, t('banner.waiting.new_game'), () => leaveTable(person, '/'));
    return banner([...who, t('banner.waiting.nobody')], newGame, withdraw);
  }
  return banner([...who, t('banner.waiting')], withdraw);
}

/**
 * Joining under the request's name also ends the request.
 * @param {Room} room
 * @param {Person} person
 * @param {string} name
 */
const takeFreeSeat = (room, person, name) =>
  (person.joining = takeSeat(room.code, 'join', { name }, name).then(({ token }) => {
    room.addPerson(token);
    return true;
  }, showError));
