/** Keeps the right thing inside the frame: the lobby, or the board with its result. */

import { closeDialogs } from '../../lib/dialog.js';
import { h } from '../../lib/dom.js';
import { showError } from '../../lib/errors.js';
import { usualLevel } from '../../lib/house.js';
import { t } from '../../lib/i18n.js';
import { loaded, NotLoaded, preload, whenLoaded } from '../../lib/loading.js';
import { tabState, updateTabState } from '../../lib/navigation.js';
import { teamOf } from '../../lib/players.js';
import { adoptSheet, isSameSheet } from '../../lib/sheet/adopt.js';
import { load, save } from '../../lib/storage.js';
import { amongStrangers } from '../../lib/table-kind.js';
import { areTipsOn, mayOfferTips, onTipsSwitched, saveTips } from '../../lib/tips.js';
import { toast } from '../../lib/toast.js';
import { followUpgrades } from '../../lib/upgrade.js';
import { button } from '../../lib/widgets.js';
import { getConfig } from '../../net/api.js';
import { isPersonMuted } from '../../net/room/muted.js';
import { fillWithBots } from '../../net/room/next-game.js';
import { isShared, seatsHere } from '../../net/room/roles.js';
import { cardCover } from './cover.js';

/** @import { Room } from '../../net/room/room.js' */

const EARLIER_SEALS = 19;

/**
 * @param {Room} room
 * @param {HTMLElement} frame its `data-screen` says what is shown
 */
export function insideFrame(room, frame) {
  const element = h('div', { class: 'room-screen', tabindex: -1 });
  let closer = new AbortController();
  let shown = '';
  /** @type {{focus: () => void} | void} */
  let board;
  room.signal.addEventListener('abort', () => closer.abort());

  /** @returns {Promise<void>} */
  async function draw() {
    const { table, game } = room.view;
    const wanted = game ? `game ${table.size} ${seatsHere(room)}` : tabState().deal ? 'deal' : 'lobby';
    if (wanted === shown) return;
    if (shown) closeDialogs();
    shown = wanted;
    closer.abort();
    board = undefined;
    const { signal } = (closer = new AbortController());
    if (wanted === 'deal') return dealBotGame(room).then(draw);

    const root = h('div', { class: game ? 'room-game' : 'room-lobby' });
    element.replaceChildren(root);
    delete frame.dataset.screen;
    try {
      const show = game ? showGame : await lobbyOf(table);
      const mounted = await show(root, room, signal);
      if (signal.aborted) return;
      board = mounted;
      frame.dataset.screen = game ? 'game' : 'lobby';
      // Fetched while people gather, the board is there the moment the game starts.
      if (!game) preload('game');
    } catch (error) {
      root.replaceChildren(button('retry', t('app.failed'), () => location.reload(), 'large failed'));
      if (!(error instanceof NotLoaded)) throw error;
      // The socket may have come back already, so it can't be relied on to cause the reload.
      followUpgrades(signal);
    }
  }

  function focus() {
    element.focus({ preventScroll: true });
    board?.focus();
  }

  /** The game is mounted anew, because it loads the tips only if they are wanted. Open dialogs stay. */
  function followTips() {
    if (!room.view.game) return;
    shown = '';
    draw();
  }

  let last = room.view;
  room.watch((view) => {
    // A circle's locked sheet can change between two games, with no lobby to show it.
    if (last.game && view.game && !isSameSheet(last.table.rules, view.table.rules)) toast(t('rules.changed'));
    last = view;
    adoptSheet(view.table.rules)?.then(room.refresh, showError);
  });
  room.watch(draw);
  onTipsSwitched(followTips, room.signal);
  return { element, focus };
}

/** @param {import('../../protocol.js').TableView} table */
async function lobbyOf(table) {
  if (amongStrangers(table)) return (await loaded(import('../../features/strangers/waiting-room.js'))).showWaitingRoom;
  preload('lobby');
  // The lobby needs this first, so it is asked for while the lobby loads.
  getConfig().catch(() => {});
  return (await loaded(import('../../features/lobby/lobby.js'))).showLobby;
}

/**
 * Starts a game against bots without showing the lobby. A learner has a good partner and easy opponents.
 * @param {Room} room
 */
async function dealBotGame(room) {
  preload('game');
  const { botGame, level = usualLevel() } = tabState();
  const { table } = room.view;
  if (botGame === 'learn') saveTips(true);
  const isPartner = (/** @type {number} */ seat) => teamOf(table, seat) === teamOf(table, seatsHere(room)[0]);
  const filled = await fillWithBots(room, (seat) =>
    botGame !== 'learn' ? level : isPartner(seat) ? 'normal' : 'easy',
  );
  if (filled) await room.attempt({ type: 'start' });
  updateTabState({ deal: false });
}

/**
 * @param {HTMLElement} root
 * @param {Room} room
 * @param {AbortSignal} signal
 */
async function showGame(root, room, signal) {
  preload('game');
  const [{ mountGame }] = await Promise.all([loaded(import('../../game/game.js')), adoptSheet(room.view.table.rules)]);
  if (signal.aborted) return;
  const { send, serverNow, television } = room;
  let { view } = room;
  const guided = view.you !== undefined && (areTipsOn() || mayOfferTips());
  const box = root.appendChild(h('div', { class: 'room-table' }));
  const [nearSeat] = seatsHere(room);
  const chances = h('div', { class: 'chances', hidden: true });
  const spectatorPanel = view.you ? undefined : h('div', { hidden: true });
  const coverNow = cardCover(room, signal);
  let cover = coverNow();
  let endedGame = 0;
  const table = await mountGame(box, {
    ...{ view, cover, send, serverNow, guided, television, nearSeat, shared: isShared(room), chances, spectatorPanel },
    isSilenced: (seat) => isPersonMuted(room.code, view.table.seats[seat].member),
    onEndShown(game) {
      endedGame = game;
      if (!signal.aborted) room.refresh();
    },
  });
  if (signal.aborted) return table.destroy();
  signal.addEventListener('abort', () => table.destroy());

  if (spectatorPanel)
    whenLoaded(import('../../features/watch/spectator.js'), (part) =>
      part.spectate(spectatorPanel, chances, room, signal),
    );

  const hasEnded = () => room.view.game?.phase === 'over' && endedGame === room.view.table.games;
  /** @type {(box: HTMLElement, until: AbortSignal) => unknown} */
  const showStory = (box, until) =>
    whenLoaded(import('../../features/review/television.js'), (part) => part.showReview(box, root, room, until));
  let online = true;
  let resultAsked = false;
  let chancesAsked = false;
  room.watch((latest, events) => {
    const wanted = coverNow();
    if (latest !== view || wanted !== cover) table.update((view = latest), events, (cover = wanted));
    if (online !== room.online) table.setOnline((online = room.online));
    if (!chancesAsked && !spectatorPanel && view.table.show_chances) {
      whenLoaded(import('../../features/watch/chances.js'), ({ showChances }) => showChances(chances, room, signal));
      chancesAsked = true;
    }
    if (view.game?.phase !== 'over') return rememberSeal(room);
    if (view.you) save('played', true);
    if (!resultAsked)
      whenLoaded(import('../../features/result/result.js'), (part) =>
        part.showResult(root, room, signal, { hasEnded, spectatorPanel, showStory }),
      );
    resultAsked = true;
  }, signal);
  return table;
}

/**
 * Keeps the first hash seen for a game, so that its seed is later held to that one.
 * @param {Room} room
 */
function rememberSeal({ view: { table, game } }) {
  const seals = load('seals', /** @type {Record<string, string>} */ ({}));
  const key = `${table.code}/${table.games}`;
  if (game && !seals[key])
    save('seals', Object.fromEntries([...Object.entries(seals).slice(-EARLIER_SEALS), [key, game.seed_hash]]));
}
