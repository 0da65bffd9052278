/** The lobby of a table among strangers. It has no host: the game starts by itself, or when anyone asks. */
import { h, redraw } from '../../lib/dom.js';
import { showError } from '../../lib/errors.js';
import { duration, needTexts, t } from '../../lib/i18n.js';
import { navigate } from '../../lib/navigation.js';
import { needStyles } from '../../lib/styles.js';
import { button, note, panel } from '../../lib/widgets.js';
import { leaveTable } from '../../net/room/membership.js';
import { may, playersHere, seatsHere } from '../../net/room/roles.js';
import { gathering } from '../../ui/gathering.js';
import { roster } from '../../ui/roster.js';
import { changeSeatButton } from '../../ui/seat-button.js';
import { isQuick } from './play-again.js';

/** @import { Room } from '../../net/room/room.js' */

needStyles(import.meta.url, 'strangers.css');
needTexts('lobby', 'strangers');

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
    button('leave', t('strangers.leave'), () => Promise.all(players.map((person) => leaveTable(person, '/'))), 'quiet'),
  ];
}

/** @param {HTMLElement} root @param {Room} room @param {AbortSignal} signal */
export function showWaitingRoom(root, room, signal) {
  if (signal.aborted) return;
  const status = h('p', { role: 'status' });
  const [seats, footer] = [h('div', { class: 'stack' }), h('div', { class: 'lobby-start' })];
  const board = h('div', { class: 'lobby-board' });
  const box = h('div', { class: 'waiting-room' }, panel(t('strangers.waiting'), status, seats));
  root.append(h('div', { class: 'lobby-scroll', tabindex: 0 }, board, box), footer);

  room.watch(({ table }) => {
    const count = Object.values(table.seats).filter(({ connected }) => connected).length;
    const isFull = count === table.size;
    redraw(board, gathering(table));
    redraw(status, isFull ? t('strangers.full') : t('strangers.here', { count }));
    redraw(
      seats,
      roster(table, (seat) => table.seats[seat] && changeSeatButton(room, seat), seatsHere(room), 'tiles'),
      note([
        t(isQuick(table) ? 'lobby.quick' : 'lobby.standard'),
        ' ',
        t('lobby.timer', { duration: duration(table.turn_seconds) }),
      ]),
    );
    redraw(footer, actions(room, isFull));
  }, signal);
}
