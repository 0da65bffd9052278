/** What a circle adds to one of its tables. */

import { openDialog } from '../lib/dialog.js';
import { showError } from '../lib/errors.js';
import { loadTexts, t } from '../lib/i18n.js';
import { nameKey } from '../lib/names.js';
import { button, note, withNames } from '../lib/widgets.js';
import { api, poll } from '../net/api.js';
import { savedMemberships, syncSeats } from '../net/seats.js';
import { banner } from '../room/banners/banner.js';
import { nameOf } from '../room/roles.js';
import { getAdmitted, lookUpCircle, rethrowForCircle } from './memberships.js';
import { PAIRINGS } from './parts.js';

/** @import { Door, Pairing, WaitingDevice } from '../protocol.js' */
/** @import { Room } from '../room/room.js' */

const REFRESH_MS = 8000;

/**
 * @param {string} code of the circle
 * @param {string} name
 */
const membershipOf = (code, name) => savedMemberships(code).find((held) => nameKey(held.name) === nameKey(name));

/**
 * When a table's group has been kept, each device at it trades its seat's token for one of the circle.
 * @param {Room} room
 * @param {string} code of the circle
 */
async function joinKeptGroup(room, code) {
  await syncSeats();
  await lookUpCircle(code);
  for (const person of room.people.filter(({ view }) => view.you?.circle === code)) {
    const name = nameOf(person);
    if (membershipOf(code, name) || savedMemberships(code).some(({ pass }) => pass === person.token)) continue;
    // A seat that was taken later is no pass. Its holder taps their name at the circle's door.
    await getAdmitted(`circles/${code}/devices`, {}, { name, pass: person.token }).catch((error) => {
      if (error.code !== 'bad_token') throw error;
    });
  }
}

/**
 * Keeps this device a member, and watches for others who wait to be let in: on a game night, all who could answer
 * are at a table.
 * @param {Room} room
 * @param {string} code of the circle
 * @param {() => void} onDeleted
 * @returns {Promise<() => HTMLElement[]>} lists the banners that ask about them
 */
export async function followCircle(room, code, onDeleted) {
  await loadTexts('circle');
  /** @type {(WaitingDevice & {name: string})[]} */
  let requests = [];
  let joined = false;
  const token = () => savedMemberships(code)[0]?.token;

  async function check() {
    if (!joined) await joinKeptGroup(room, code);
    joined = true;
    if (!token()) return;
    /** @type {{requests: WaitingDevice[]}} */
    const now = await api(`circles/${code}/now`, { token: token() });
    if (String(now.requests.map(({ id }) => id)) === String(requests.map(({ id }) => id))) return;
    /** @type {Door} */
    const { members } = await api(`circles/${code}/door`);
    requests = now.requests.map((each) => ({
      ...each,
      name: members.find(({ id }) => id === each.member)?.name ?? '',
    }));
    room.refresh();
  }

  const polling = new AbortController();
  room.signal.addEventListener('abort', () => polling.abort());
  const refresh = () =>
    check().catch((error) => {
      const isDeleted = ['not_found', 'no_circle'].includes(error.code);
      // Asking again after either of these would count as guessing.
      if (!isDeleted && error.code !== 'bad_token') return;
      polling.abort();
      requests = [];
      if (isDeleted) onDeleted();
      room.refresh();
    });
  /** @type {(request: number, accept: boolean) => () => Promise<unknown>} */
  const answer = (request, accept) => () =>
    api(`circles/${code}/actions`, { token: token(), body: { type: 'answer_request', request, accept } })
      .catch(showError)
      .then(refresh);

  if (!room.signal.aborted) poll(refresh, REFRESH_MS, polling.signal);
  return () =>
    requests.map(({ id, name }) =>
      banner(
        withNames('circle.request', { name }),
        button(`admit-${id}`, withNames('banner.claim.yes', { name }), answer(id, true)),
        button(`refuse-${id}`, t('banner.no'), answer(id, false)),
      ),
    );
}

/**
 * Lets the host make new teams. After a game, that takes the table back to its lobby.
 * @param {Room} room
 */
export async function openTeams(room) {
  await loadTexts('circle');
  const code = String(room.view.you?.circle);

  /** @param {Pairing} teams */
  async function choose(teams) {
    const { token } = membershipOf(code, nameOf(room)) ?? savedMemberships(code)[0] ?? {};
    if (room.view.game && !(await room.attempt({ type: 'to_lobby' }))) return;
    await api(`circles/${code}/tables/${room.code}/teams`, { token, body: { teams } })
      .catch(rethrowForCircle)
      .then(dialog.close, showError);
  }
  const options = PAIRINGS.map((teams) => button(teams, t(`circle.teams.${teams}`), () => choose(teams), 'large'));
  const dialog = openDialog({ title: t('lobby.partners'), content: [options, note(t('circle.teams.about'))] });
}
