/** Before a game: who sits where, the invitation, and the rules. */

import { h, loadStyle, redraw } from '../lib/dom.js';
import { LEVELS, rememberRules, ruleSentence, usualLevel } from '../lib/house.js';
import { t } from '../lib/i18n.js';
import { navigate, whenLoaded } from '../lib/navigation.js';
import { playerName } from '../lib/players.js';
import { boardPicture, roster, seatButton } from '../lib/roster.js';
import { save } from '../lib/storage.js';
import { button, choices, note, panel, row } from '../lib/widgets.js';
import { getConfig } from '../net/api.js';
import { changeSeatButton } from '../room/seat-button.js';
import { invitation } from '../room/share.js';
import { fillWithBots } from '../room/stage.js';

/** @import { Config, Rules, TableView } from '../protocol.js' */
/** @import { Room } from '../room/room.js' */

/** @param {Room} room */
const isHost = ({ view }) => view.you !== undefined && view.you.seat === view.table.host;

/** @param {TableView} table */
const freeSeats = (table) => table.size - Object.keys(table.seats).length;

/** @param {Rules} rules */
const spelled = (rules) => String(Object.entries(rules).sort());

/**
 * @param {HTMLElement} root
 * @param {Room} room
 * @param {AbortSignal} signal
 */
export async function showLobby(root, room, signal) {
  const [config] = await Promise.all([
    getConfig().catch(() => undefined),
    loadStyle(new URL('lobby.css', import.meta.url)),
  ]);
  const invite = panel(t('invite.title'), await invitation(room.code, room.television));
  if (signal.aborted) return;
  const [seats, rules] = [h('div', { class: 'stack' }), h('div', { class: 'stack' })];
  const footer = h('div', { class: 'lobby-start' });
  const seatsPanel = panel(t('lobby.seats'), seats);
  seatsPanel.classList.add('lobby-seats');
  // A host first needs the link; a guest, to see where they sit.
  const top = isHost(room) ? [invite, seatsPanel] : [seatsPanel, invite];
  const panels = h('div', { class: 'lobby-panels' }, top, panel(t('rules.house'), rules));
  root.append(h('div', { class: 'lobby-scroll' }, panels), footer);

  function draw() {
    const { table } = room.view;
    redraw(seats, ...seating(room, draw));
    redraw(rules, ...houseRules(room, config));
    redraw(footer, ...starter(room));
    if (isHost(room)) rememberRules(table.rules, table.size);
  }
  room.watch(draw, signal);
  // Fetched while people gather, the board is there the moment the game starts.
  whenLoaded(import('../table/table.js'), () => {});
}

/**
 * @param {Room} room
 * @param {() => void} draw
 */
function seating(room, draw) {
  const { table, you } = room.view;
  const actions = (/** @type {number} */ seat) =>
    table.seats[seat]
      ? changeSeatButton(room, seat)
      : [
          you && seatButton(table, seat, 'sit', t('seat.sit'), () => room.attempt({ type: 'sit', seat })),
          isHost(room) &&
            seatButton(table, seat, 'bot', t('seat.add_bot'), () =>
              room.attempt({ type: 'add_bot', seat, level: usualLevel() }),
            ),
        ];
  const level = choices({
    key: 'level',
    title: t('lobby.level'),
    values: LEVELS,
    value: usualLevel(),
    label: (each) => t(`level.${each}`),
    choose(each) {
      save('level', each);
      draw();
    },
  });
  const score =
    table.score.some((wins) => wins > 0) && h('b', null, ` ${t('result.score')}: ${table.score.join(' – ')}`);
  return [
    h(
      'div',
      { class: 'lobby-board' },
      boardPicture(table.size, table.seats),
      note([t(table.teams < table.size ? 'lobby.teams' : 'lobby.alone'), score]),
    ),
    roster(table, actions, you?.seat),
    isHost(room) && freeSeats(table) > 0 && level,
    row(
      isHost(room) && freeSeats(table) > 0 && button('fill', t('lobby.fill'), () => fillWithBots(room, usualLevel)),
      isHost(room) && button('shuffle', t('lobby.shuffle'), () => room.attempt({ type: 'shuffle_seats' })),
      you && freeSeats(table) > 0 && button('another', t('menu.another'), () => navigate(`/t/${room.code}?join`)),
    ),
  ];
}

/**
 * @param {Room} room
 * @param {Config} [config]
 */
function houseRules(room, config) {
  const { table } = room.view;
  const presets = /** @type {Record<string, Rules>} */ ({ ...config?.presets });
  const names = ['standard', 'quick', 'ranked'];
  const differences = Object.entries(table.rules).map(([key, value]) =>
    h('li', null, ruleSentence(key, value, table.size)),
  );
  const settings = [
    t(table.hints ? 'lobby.hints' : 'lobby.no_hints'),
    table.turn_seconds > 0 ? t('lobby.timer', { seconds: table.turn_seconds }) : t('lobby.no_timer'),
    t(table.public ? 'settings.public' : 'settings.private'),
  ];
  return [
    isHost(room) &&
      config &&
      choices({
        key: 'preset',
        title: t('lobby.preset'),
        values: names,
        value: names.find((name) => spelled(presets[name]) === spelled(table.rules)),
        label: (name) => t(`preset.${name}`),
        choose: (name) => room.attempt({ type: 'configure', rules: presets[name] }),
      }),
    h(
      'div',
      { 'aria-live': 'polite' },
      differences.length > 0
        ? [h('p', null, t('lobby.differs')), h('ul', { class: 'sentences' }, differences)]
        : t('lobby.standard'),
    ),
    note(settings.join(' ')),
    isHost(room) &&
      row(
        button('rules-each', t('lobby.each_rule'), () =>
          whenLoaded(import('./rules-dialog.js'), ({ openRules }) => openRules(room)),
        ),
        button('settings', t('menu.settings'), () =>
          whenLoaded(import('../room/settings.js'), ({ openSettings }) => openSettings(room)),
        ),
      ),
  ];
}

/** @param {Room} room */
function starter(room) {
  const { table, you } = room.view;
  const count = freeSeats(table);
  const waiting = count > 0 ? t('lobby.waiting', { count }) : t('lobby.ready');
  const status = (/** @type {string} */ text) => h('p', { role: 'status' }, text);
  if (isHost(room)) {
    const start = async () => (await fillWithBots(room, usualLevel)) && room.attempt({ type: 'start' });
    return [
      status(waiting),
      button('start', t(count > 0 ? 'lobby.start_with_bots' : 'lobby.start'), start, count > 0 ? '' : 'primary large'),
    ];
  }
  const host = table.host === undefined ? '' : t('lobby.host_starts', { name: playerName(table, table.host) });
  const mayJoin = !you && !room.token && !room.television;
  return [
    status(`${waiting} ${host}`),
    mayJoin && button('join', t('menu.sit'), () => navigate(`/t/${room.code}?join`), 'primary'),
  ];
}
