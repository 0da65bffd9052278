/** Before a game: who sits where, the invitation, and the rules. When the host is on this device, they have the screen. */

import { confirmed } from '../../lib/dialog.js';
import { h, redraw } from '../../lib/dom.js';
import { usualLevel } from '../../lib/house.js';
import { needTexts, t } from '../../lib/i18n.js';
import { navigate } from '../../lib/navigation.js';
import { needStyles } from '../../lib/styles.js';
import { seatsAreGiven } from '../../lib/table-kind.js';
import { button, fold, panel, withNames } from '../../lib/widgets.js';
import { getConfig } from '../../net/api.js';
import { dealGame, fillWithBots } from '../../net/room/next-game.js';
import { isHost, may, mayArrange, personName } from '../../net/room/roles.js';
import { gathering } from '../../ui/gathering.js';
import { waitingText } from '../../ui/seated-people.js';
import { linkTo, waysToInvite } from '../../ui/share.js';
import { houseRules } from './house-rules.js';
import { freeSeats, seatTools, whoIsHere } from './seating.js';

/** @import { Room } from '../../net/room/room.js' */

needStyles(import.meta.url, 'lobby.css');
needTexts('lobby');

/**
 * @param {HTMLElement} root
 * @param {Room} room
 * @param {AbortSignal} signal
 */
export async function showLobby(root, room, signal) {
  const [config, link] = [await getConfig().catch(() => undefined), await linkTo(`/t/${room.code}`)];
  if (signal.aborted) return;
  const [board, footer] = [h('div', { class: 'lobby-board' }), h('div', { class: 'lobby-start' })];
  const [inviteFirst, seats] = [h('div', { class: 'stack' }), h('div', { class: 'stack' })];
  const [inviteLater, tools] = [h('div'), h('div')];
  const people = panel(t('lobby.here'), seats, h('div', { class: 'stack lobby-more' }, inviteLater, tools));
  root.append(
    h('div', { class: 'lobby-scroll' }, board, h('div', { class: 'stack lobby-panels' }, inviteFirst, people)),
    footer,
  );

  /** @type {boolean | undefined} */
  let inviting;
  room.watch(() => {
    // Drawing it again would close its QR code.
    if (inviting !== isInviting(room)) {
      inviting = isInviting(room);
      const ways = waysToInvite(link, room.code, inviting ? (room.television ? 'screen' : 'main') : 'aside');
      redraw(inviteFirst, inviting && panel(t('invite.title'), ...ways));
      redraw(
        inviteLater,
        !inviting && !seatsAreGiven(room.view.table) && fold('lobby-invite', t('invite.title'), ...ways),
      );
    }
    redraw(board, gathering(room.view.table));
    redraw(seats, ...whoIsHere(room));
    redraw(tools, seatTools(room), houseRules(room, config));
    redraw(footer, ...starter(room));
  }, signal);
}

/** Until everyone is here, inviting them is the host's main job, and a television's. @param {Room} room */
function isInviting({ view, television }) {
  const { table } = view;
  // A circle's members come by its own page.
  return television || (isHost(view) && freeSeats(table).length > 0 && !table.closed && !table.in_circle);
}

/** @param {Room} room */
function starter(room) {
  const { table, you } = room.view;
  const count = freeSeats(table).length;
  const waiting = waitingText(table);
  if (may(room.view, 'start') && (count === 0 || mayArrange(room.view))) {
    return [
      h('p', { role: 'status' }, waiting),
      count > 0
        ? button('start', t('lobby.start_with_bots'), () => startWithBots(room))
        : button('start', t('lobby.start'), () => dealGame(room, 'start'), 'primary large'),
    ];
  }
  if (seatsAreGiven(table)) return [h('p', { role: 'status' }, t('lobby.starts_itself'))];
  const host = table.host !== undefined && withNames('lobby.host_starts', { name: personName(table, table.host) });
  const mayJoin = !you && !room.token && !room.television;
  return [
    h('p', { role: 'status' }, waiting, ' ', host),
    mayJoin && button('join', t('menu.sit'), () => navigate(`/t/${room.code}?join`), 'primary'),
  ];
}

/** @param {Room} room */
async function startWithBots(room) {
  const agreed = await confirmed({
    title: t('lobby.start_with_bots'),
    text: t('lobby.bots_take', { count: freeSeats(room.view.table).length }),
    yes: t('lobby.start_now'),
    no: t('lobby.keep_waiting'),
    look: 'primary',
  });
  if (agreed && (await fillWithBots(room, usualLevel))) await dealGame(room, 'start');
}
