/** Before a game: who sits where, the invitation, and the rules. When the host is on this device, they have the screen. */

import { confirmed } from '../../lib/dialog.js';
import { h, redraw } from '../../lib/dom.js';
import { usualLevel } from '../../lib/house.js';
import { needTexts, t } from '../../lib/i18n.js';
import { navigate } from '../../lib/navigation.js';
import { needStyles } from '../../lib/styles.js';
import { seatsAreGiven } from '../../lib/table-kind.js';
import { button, panel, withNames } from '../../lib/widgets.js';
import { getConfig } from '../../net/api.js';
import { dealGame, fillWithBots } from '../../net/room/next-game.js';
import { isHost, may, mayArrange, personName } from '../../net/room/roles.js';
import { invitation } from '../../ui/share.js';
import { houseRules } from './house-rules.js';
import { freeSeatCount, ownSeats, seating } from './seating.js';

/** @import { Room } from '../../net/room/room.js' */

needStyles(import.meta.url, 'lobby.css');
needTexts('lobby');

/**
 * @param {HTMLElement} root
 * @param {Room} room
 * @param {AbortSignal} signal
 */
export async function showLobby(root, room, signal) {
  const config = await getConfig().catch(() => undefined);
  const invite = panel(t('invite.title'), await invitation(room.code, room.television));
  if (signal.aborted) return;
  const [seats, rules] = [h('div', { class: 'stack' }), h('div', { class: 'stack' })];
  const footer = h('div', { class: 'lobby-start' });
  const seatsPanel = panel(t('lobby.seats'), seats);
  seatsPanel.classList.add('lobby-seats');
  // A host first needs the link; a guest, to see where they sit.
  const top = isHost(room.view) ? [invite, seatsPanel] : [seatsPanel, invite];
  const own = h('div', { class: 'lobby-own' });
  const panels = h('div', { class: 'lobby-panels' }, own, top, panel(t('rules.house'), rules));
  root.append(h('div', { class: 'lobby-scroll' }, panels), footer);

  room.watch(() => {
    redraw(own, ownSeats(room));
    redraw(seats, ...seating(room));
    redraw(rules, ...houseRules(room, config));
    redraw(footer, ...starter(room));
  }, signal);
}

/** @param {Room} room */
function starter(room) {
  const { table, you } = room.view;
  const count = freeSeatCount(table);
  const waiting = count > 0 ? t('lobby.waiting', { count }) : t('lobby.ready');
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
    text: t('lobby.bots_take', { count: freeSeatCount(room.view.table) }),
    yes: t('lobby.start_now'),
    no: t('lobby.keep_waiting'),
    look: 'primary',
  });
  if (agreed && (await fillWithBots(room, usualLevel))) await dealGame(room, 'start');
}
