/** The lobby of a table among strangers. It has no host: the game starts by itself, or when anyone asks. */
import { h, loadStyle, redraw } from '../lib/dom.js';
import { showError } from '../lib/errors.js';
import { duration, loadTexts, t } from '../lib/i18n.js';
import { navigate, whenLoaded } from '../lib/navigation.js';
import { roster } from '../lib/roster.js';
import { button, note, panel } from '../lib/widgets.js';
import { leaveTable } from '../room/membership.js';
import { may, playersHere, seatsHere } from '../room/roles.js';
import { changeSeatButton } from '../room/seat-button.js';
import { isQuick } from './play-again.js';

/** @import { Room } from '../room/room.js' */

const STYLES = ['../lobby/lobby.css', 'strangers.css'];

/** Someone else's press, or the last arrival, may have started the game a moment earlier. @param {Room} room */
const start = (room) =>
  room.send({ type: 'start' }).catch((error) => error.reason === 'lobby_only' || showError(error));

/** @param {Room} room @param {boolean} isFull */
function actions(room, isFull) {
  const players = playersHere(room);
  if (players.length === 0)
    return (
      !isFull && !room.television && button('join', t('menu.sit'), () => navigate(`/t/${room.code}?join`), 'primary')
    );
  return [
    !isFull && may(room.view, 'start') && button('start', t('strangers.start'), () => start(room), 'primary large'),
    button('leave', t('strangers.leave'), () => Promise.all(players.map((person) => leaveTable(person, '/')))),
  ];
}

/** @param {HTMLElement} root @param {Room} room @param {AbortSignal} signal */
export async function showWaitingRoom(root, room, signal) {
  await Promise.all([loadTexts('strangers'), ...STYLES.map((name) => loadStyle(new URL(name, import.meta.url)))]);
  if (signal.aborted) return;
  const status = h('p', { role: 'status', class: 'waiting-status' });
  const [seats, footer] = [h('div', { class: 'stack' }), h('div', { class: 'lobby-start' })];
  const box = h('div', { class: 'waiting-room' }, panel(t('strangers.waiting'), status, seats));
  root.append(h('div', { class: 'lobby-scroll', tabindex: 0 }, box), footer);

  room.watch(({ table }) => {
    const count = Object.values(table.seats).filter(({ connected }) => connected).length;
    const isFull = count === table.size;
    redraw(status, isFull ? t('strangers.full') : t('strangers.here', { count }));
    redraw(
      seats,
      roster(table, (seat) => table.seats[seat] && changeSeatButton(room, seat), seatsHere(room)),
      note([
        t(isQuick(table) ? 'strangers.quick' : 'lobby.standard'),
        ' ',
        t('lobby.timer', { duration: duration(table.turn_seconds) }),
      ]),
    );
    redraw(footer, actions(room, isFull));
  }, signal);
  // Fetched while people gather, the board is there the moment the game starts.
  whenLoaded(import('../table/table.js'), () => {});
}
