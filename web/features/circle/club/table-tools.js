/** What can be done about one table of a round: its result, its players, and the host's part. */

import { confirmed } from '../../../lib/dialog.js';
import { h } from '../../../lib/dom.js';
import { t } from '../../../lib/i18n.js';
import { button, list, nameText, note, row } from '../../../lib/widgets.js';
import { askingButton, byName, nameList } from '../parts/parts.js';
import { nightDialog } from './setup.js';
import { tableCard } from './views.js';
import { teamNames } from './words.js';

/** @import { HostCommand, NightAction, RoundTable } from '../../../protocol.js' */
/** @import { Night } from './night.js' */
/** @typedef {{round: number, table: number}} Where */

/**
 * Asks who won.
 * @param {Night} night
 * @param {Where} where
 * @param {string} [token] of the person here who enters it
 */
export function openResult(night, where, token) {
  const { circle } = night;
  /**
   * An organiser enters many results, and can change any, so only the others are asked twice.
   * @param {number} [winner]
   * @param {string[]} [names]
   */
  async function enter(winner, names = []) {
    const question = {
      title: t('club.result'),
      text: [t('circle.history.won'), ' ', nameList(names)],
      yes: t('club.result.yes'),
      look: 'primary',
    };
    if (!circle.may('organise') && !(await confirmed(question))) return;
    const body = { type: 'result', ...where, winner };
    if (await night.after(circle.api('/night/actions', { body, ...(token && { token }) }))) dialog.close();
  }
  const dialog = nightDialog(night, t('club.result.title', { number: where.table }), ({ rounds }) => {
    const table = rounds[where.round - 1]?.tables[where.table - 1];
    if (!table) return undefined;
    const team = (/** @type {number} */ i) =>
      button(
        `winner-${i}`,
        nameList(teamNames(table, i, circle.nameOf)),
        () => enter(i, teamNames(table, i, circle.nameOf)),
        'large',
      );
    return [
      table.winner !== undefined
        ? note(t('club.result.replaces'))
        : !table.wooden && !table.is_over && note(t('club.result.stops')),
      team(0),
      team(1),
      circle.may('organise') && button('no-result', t('club.result.none'), () => enter(), 'quiet'),
    ];
  });
}

/**
 * For an organiser, who is shown no cards.
 * @param {Night} night
 * @param {Where} where
 */
export const openTable = (night, where) =>
  nightDialog(night, t('circle.table.number', { number: where.table }), ({ rounds }) => {
    const table = rounds[where.round - 1]?.tables[where.table - 1];
    if (!table || table.is_over) return undefined;
    const { wooden, live } = table;
    /** @type {(key: string, action: NightAction, asks?: boolean) => HTMLElement} */
    const tool = (key, action, asks) => {
      const run = () => night.attempt(action);
      return asks ? askingButton(key, `club.${key}`, run) : button(key, t(`club.${key}`), run);
    };
    const host = (/** @type {HostCommand} */ command) => /** @type {const} */ ({ type: 'host', ...where, command });
    const isPlaying = live?.status === 'playing';
    return [
      list([tableCard(table, night.circle.nameOf)]),
      button('result', t('club.result'), () => openResult(night, where)),
      live?.status === 'lobby' && tool('deal', host({ type: 'deal' })),
      live?.paused && tool('resume', host({ type: 'resume' })),
      isPlaying && tool('call_time', host({ type: 'call_time' }), true),
      tool(wooden ? 'to_online' : 'to_wooden', { type: 'wooden', ...where, on: !wooden }, isPlaying),
      h('h3', null, t('club.players')),
      list(table.seats.map((_, seat) => seatLine(night, where, table, seat))),
    ];
  });

/**
 * @param {Night} night
 * @param {Where} where
 * @param {RoundTable} table
 * @param {number} seat
 */
function seatLine(night, where, { seats, wooden, live }, seat) {
  const member = seats[seat];
  const name = member === null ? t(wooden ? 'club.empty_seat' : 'club.bot') : night.circle.nameOf(member);
  const player = live?.status === 'playing' && live.players.find((each) => each.seat === seat && each.kind === 'human');
  const on = Boolean(player && !player.stand_in);
  const standIn = () => night.attempt({ type: 'host', ...where, command: { type: 'stand_in', seat, on } });
  const controls = [
    button(`swap-${seat}-${member}`, t('club.swap'), () => chooseSubstitute(night, where, seat, name)),
    player && button(`stand-in-${seat}-${on}`, t(on ? 'club.stand_in' : 'club.stand_in.end'), standIn),
  ];
  controls.forEach((control) => control && control.setAttribute('aria-describedby', `round-seat-${seat}`));
  return [h('b', { id: `round-seat-${seat}` }, nameText(name)), row(controls)];
}

/**
 * @param {Night} night
 * @param {Where} where
 * @param {number} seat
 * @param {string} name of whoever has the seat
 */
function chooseSubstitute(night, where, seat, name) {
  const swap = async (/** @type {number | undefined} */ member) =>
    (await night.attempt({ type: 'swap', ...where, seat, member })) && dialog.close();
  const dialog = nightDialog(night, t('club.swap.title', { name }), ({ rounds, present }) => {
    const { tables } = rounds[where.round - 1];
    const table = tables[where.table - 1];
    const tableOf = (/** @type {number} */ id) => tables.find(({ seats }) => seats.includes(id));
    // Someone who moved within a game would have seen two hands.
    const mayCome = (/** @type {number} */ id) =>
      id !== table.seats[seat] && !tableOf(id)?.is_over && !(tableOf(id) === table && table.live?.status === 'playing');
    const sharesDevice = (/** @type {number | null} */ id) =>
      !table.wooden &&
      night.circle.page.devices.some(
        ({ member, shared_with = [] }) => member === id && shared_with.some((other) => present.includes(other)),
      );
    const nearness = (/** @type {number} */ id) => (tableOf(id) ? 1 : present.includes(id) ? 0 : 2);
    const people = byName(night.circle.page.members.filter(({ id }) => mayCome(id))).sort(
      (a, b) => nearness(a.id) - nearness(b.id),
    );
    const whereIs = (/** @type {number} */ id) =>
      t(['club.swap.waiting', 'circle.table.number', 'club.swap.absent'][nearness(id)], {
        number: tableOf(id)?.number ?? 0,
      });
    return [
      note(t('club.swap.about')),
      sharesDevice(table.seats[seat]) && h('p', { class: 'callout' }, t('club.swap.shares', { name })),
      table.seats[seat] !== null &&
        button('bot', t(table.wooden ? 'club.empty_seat' : 'club.swap.bot'), () => swap(undefined)),
      people.map(({ id, name, no_device }) =>
        button(
          `member-${id}`,
          h(
            'span',
            null,
            nameText(name),
            ' ',
            h(
              'small',
              null,
              whereIs(id),
              no_device && !table.wooden && ` · ${t('club.swap.no_device')}`,
              sharesDevice(id) && ` · ${t('club.swap.shared')}`,
            ),
          ),
          () => swap(id),
        ),
      ),
    ];
  });
}
