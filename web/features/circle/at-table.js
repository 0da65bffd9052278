/** What a circle adds to one of its tables. */

import { openDialog } from '../../lib/dialog.js';
import { showError } from '../../lib/errors.js';
import { t } from '../../lib/i18n.js';
import { nameKey } from '../../lib/names.js';
import { navigate } from '../../lib/navigation.js';
import { poll } from '../../lib/poll.js';
import { seatsAreGiven } from '../../lib/table-kind.js';
import { button, note, withNames } from '../../lib/widgets.js';
import { api } from '../../net/api.js';
import { questionsKey } from '../../net/circle/circle.js';
import { newRoundTable, roundTableOf } from '../../net/circle/following.js';
import { isUnseen, lookUpWithSeats, markSeen } from '../../net/circle/kept-group.js';
import { rethrowForCircle } from '../../net/circle/memberships.js';
import { may, nameOf, peopleCount } from '../../net/room/roles.js';
import { syncSeats, usableMemberships } from '../../net/seats.js';
import { banner, passiveBanner } from '../../ui/banner.js';
import { eveningBanners, followTo, nextGameButtons, readyTable } from './evening.js';
import { PAIRINGS } from './parts/parts.js';
import { nightBanners, roundBanners, roundButtons } from './club/at-table.js';
import { questions } from './questions.js';
import { playerFor } from './seated.js';

/** @import { CircleNow, Pairing } from '../../protocol.js' */
/** @import { Room } from '../../net/room/room.js' */
/** @import { Outlook } from '../../net/circle/circle.js' */
/** @import { Asking } from './questions.js' */

const REFRESH_MS = 4000;

/**
 * Keeps this device a member, and watches for what the circle asks: on a game night, all who could answer are at a
 * table.
 * @param {Room} room
 * @param {string} code of the circle
 * @param {() => void} onDeleted
 * @returns {() => HTMLElement[]} lists the banners
 */
export function followCircle(room, code, onDeleted) {
  /** @type {import('../../net/circle/memberships.js').CircleLookup | undefined} */
  let lookup;
  /** @type {Outlook[]} */
  let outlooks = [];
  /** @type {(token: string) => Promise<CircleNow>} */
  const askNow = (token) => api(`circles/${code}/now`, { token });

  async function lookUp() {
    await syncSeats();
    const people = room.people.filter(({ view }) => view.you?.circle === code);
    const seats = people.map((person) => ({ code: room.code, name: nameOf(person), token: String(person.token) }));
    lookup = await lookUpWithSeats(code, seats);
    const members = lookup.held.filter(({ waiting }) => !waiting);
    outlooks = await Promise.all(members.map(async (held) => ({ ...held, now: await askNow(held.token) })));
    room.refresh();
    await Promise.all(outlooks.map((member) => renewSeat(room, code, member)));
  }

  async function check() {
    const [first] = outlooks;
    const now = lookup && first && (await askNow(first.token));
    if (!lookup || (now && questionsKey(now) !== questionsKey(first.now))) await lookUp();
    else if (now) {
      first.now = now;
      room.refresh();
    }
    // Someone who is in a game is not torn away from it.
    const { you, table } = room.view;
    const playsHere = !seatsAreGiven(table) || outlooks.some((who) => roundTableOf(who) === room.code);
    const next = newRoundTable(outlooks) ?? readyTable(outlooks);
    const mayGo = next === room.code || !(you && playsHere && table.status === 'playing');
    if (next && mayGo && !room.signal.aborted) followTo(code, next);
  }

  const polling = new AbortController();
  room.signal.addEventListener('abort', () => polling.abort());
  const refresh = () =>
    check().catch((error) => {
      // The next look-up finds out whose tokens still count.
      lookup = undefined;
      const isDeleted = ['not_found', 'no_circle'].includes(error.code);
      if (!isDeleted && error.code !== 'bad_token') return;
      outlooks = [];
      if (isDeleted) {
        // Asking again would count as guessing.
        polling.abort();
        onDeleted();
      }
      room.refresh();
    });
  /** @type {Asking['attempt']} */
  const attempt = (body, token) =>
    api(`circles/${code}/actions`, { token, body }).catch(rethrowForCircle).catch(showError).then(refresh);

  if (!room.signal.aborted) poll(refresh, REFRESH_MS, polling.signal);
  const nameOfMember = (/** @type {number} */ member) =>
    lookup?.door.members.find(({ id }) => id === member)?.name ?? '';
  const dismissed = new Set();
  /** @type {(key: string, label?: string) => HTMLElement} */
  const dismiss = (key, label = t('circle.ok')) =>
    button(`dismiss-${key}`, label, () => dismissed.add(key) && room.refresh(), 'quiet');
  /** @returns {import('./evening.js').Around} */
  const around = () => ({
    code,
    outlooks,
    nameOf: nameOfMember,
    refresh,
    dismiss,
    isDismissed: (key) => dismissed.has(key),
  });
  room.afterGame = (usual) =>
    seatsAreGiven(room.view.table) ? roundButtons(code) : nextGameButtons(room, around(), usual);

  let [hadLimitedHost, stage] = [true, ''];
  room.watch(({ table }) => {
    // What the circle proposes depends on who sits here, and on whether they are playing.
    const stageNow = `${table.status} ${peopleCount(table)}`;
    if (lookup && stageNow !== stage && !polling.signal.aborted) refresh();
    stage = stageNow;
    const hasLimitedHost = room.people.some(({ view }) => isLimitedHost(view));
    if (hasLimitedHost && !hadLimitedHost) outlooks.forEach((member) => renewSeat(room, code, member));
    hadLimitedHost = hasLimitedHost;
  });
  return () => {
    if (!lookup) return [];
    const asked = questions(outlooks, { nameOf: nameOfMember, attempt }).map(({ text, answers, canWait, owner }) => {
      const element = (canWait ? passiveBanner : banner)(text, answers);
      const member = owner && playerFor(room, owner.now, owner)?.view.you?.member;
      if (member !== undefined) element.dataset.deviceOf = String(member);
      return element;
    });
    const evening = (seatsAreGiven(room.view.table) ? roundBanners : eveningBanners)(room, around());
    return [
      ...asked,
      ...nightBanners(room, around()),
      ...evening,
      ...(isUnseen(code) ? [keptBanner(room, code, lookup.door.title)] : []),
    ];
  };
}

/** @param {import('../../protocol.js').View} view */
const isLimitedHost = (view) => may(view, 'manage') && !may(view, 'reissue') && !view.you?.provisional;

/**
 * A table learns that the circle has come to know its host only when they sit down, so they do that again.
 * @param {Room} room
 * @param {string} code of the circle
 * @param {Outlook} member
 */
function renewSeat(room, code, member) {
  const view = playerFor(room, member.now, member)?.view;
  const again = { token: member.token, body: { table: room.code } };
  return view && isLimitedHost(view) && api(`circles/${code}/sit`, again).catch(() => undefined);
}

/**
 * @param {Room} room
 * @param {string} code of the circle
 * @param {string} title
 */
function keptBanner(room, code, title) {
  function dismiss() {
    markSeen(code);
    room.refresh();
  }
  return passiveBanner(
    withNames('circle.kept', { title }),
    button('open-circle', t('circle.kept.open'), () => navigate(`/c/${code}`)),
    button('circle-later', t('circle.kept.later'), dismiss),
  );
}

/**
 * Lets the host make new teams. After a game, that takes the table back to its lobby.
 * @param {Room} room
 */
export function openTeams(room) {
  const code = String(room.view.you?.circle);

  /** @param {Pairing} teams */
  async function choose(teams) {
    const held = usableMemberships(code);
    const { token } = held.find(({ name }) => nameKey(name) === nameKey(nameOf(room))) ?? held[0] ?? {};
    if (room.view.game && !(await room.attempt({ type: 'to_lobby' }))) return;
    await api(`circles/${code}/tables/${room.code}/teams`, { token, body: { teams } })
      .catch(rethrowForCircle)
      .then(dialog.close, showError);
  }
  const options = PAIRINGS.map((teams) => button(teams, t(`circle.teams.${teams}`), () => choose(teams), 'large'));
  const dialog = openDialog({ title: t('lobby.partners'), content: [options, note(t('circle.teams.about'))] });
}
