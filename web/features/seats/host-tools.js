/** What the host can do with someone else's seat. */

import { confirmed, openDialog } from '../../lib/dialog.js';
import { h } from '../../lib/dom.js';
import { LEVELS } from '../../lib/house.js';
import { needTexts, t } from '../../lib/i18n.js';
import { choices, withNames } from '../../lib/widgets.js';
import { isHostsSeat, may, mayArrange, mayRemove, personName, removerHere } from '../../net/room/roles.js';
import { playsSeveralColours } from '../../ui/seated-people.js';
import { linkBox, linkTo } from '../../ui/share.js';
import { items, tool } from './tool.js';

/** @import { Person } from '../../net/room/people.js' */
/** @import { Room } from '../../net/room/room.js' */

needTexts('seats');

/**
 * @param {Room} room
 * @param {Person} host
 * @param {number} seat
 * @param {() => void} close
 */
export function hostTools(room, host, seat, close) {
  const { view } = host;
  const { table } = view;
  const player = table.seats[seat];
  const lobby = table.status === 'lobby';
  if (player.kind === 'bot') {
    if (!mayArrange(view)) return [];
    return [
      choices({
        key: 'level',
        title: t('seat.level'),
        values: LEVELS,
        value: player.level,
        label: (level) => t(`level.${level}`),
        choose: (level) => host.attempt({ type: 'add_bot', seat, level }),
      }),
      lobby && items(tool('remove', t('seat.remove'), () => host.attempt({ type: 'remove', seat }))),
    ];
  }
  const name = personName(table, seat);
  const [isHosts, removable] = [isHostsSeat(table, seat), mayRemove(view, seat)];
  const twoColours = playsSeveralColours(table, seat);
  const standIn = () => host.attempt({ type: 'stand_in', seat, on: !player.stand_in }).then(close);
  return [
    items(
      table.status === 'playing' &&
        tool('stand-in', withNames(player.stand_in ? 'seat.stand_in.off' : 'seat.stand_in.on', { name }), standIn),
      lobby &&
        twoColours &&
        removable &&
        tool('free', t('seat.free_colour'), () => host.attempt({ type: 'leave_seat', seat })),
      !isHosts && may(view, 'reissue') && tool('reissue', t('seat.reissue'), () => reissue(room, host, seat)),
      !isHosts && tool('host', t('seat.make_host'), () => makeHost(host, seat)),
      removeButton(room, seat),
    ),
  ];
}

/**
 * Nothing unless someone at this device may put out the person in this seat.
 * @param {Room} room
 * @param {number} seat
 */
export function removeButton(room, seat) {
  // A redraw may keep the button, so it asks again who acts when it is pressed.
  const press = () => remove(removerHere(room, seat) ?? room.people[0], seat);
  return removerHere(room, seat) && tool('remove', t('seat.remove'), press);
}

/**
 * Asks the host before a command about the person in a seat, and sends it for wherever that person sits by then.
 * @param {Person} host
 * @param {{type: 'remove' | 'reissue' | 'make_host', seat: number}} command
 * @param {{title: string, about: string, yes?: string}} question `about` is the key of a text with a `{name}`
 */
async function attemptIfConfirmed(host, { type, seat }, { title, about, yes = title }) {
  const { member } = host.view.table.seats[seat];
  const text = withNames(about, { name: personName(host.view.table, seat) });
  if (!(await confirmed({ title, text, yes }))) return undefined;
  const [now] = Object.entries(host.view.table.seats).find(([, player]) => player.member === member) ?? [];
  return now && host.attempt({ type, seat: Number(now) });
}

/**
 * @param {Person} host
 * @param {number} seat
 */
async function remove(host, seat) {
  const stage = host.view.table.status === 'lobby' ? 'lobby' : 'game';
  const about = playsSeveralColours(host.view.table, seat) ? `seat.remove_all.${stage}` : `seat.remove.${stage}`;
  const name = personName(host.view.table, seat);
  const removed = await attemptIfConfirmed(host, { type: 'remove', seat }, { title: t('seat.remove'), about });
  if (!removed || host.view.table.closed || !mayArrange(host.view)) return;
  const agreed = await confirmed({
    title: t('seat.close.title'),
    text: withNames('seat.close.about', { name }),
    yes: t('seat.close.yes'),
    no: t('seat.close.no'),
    look: 'primary',
  });
  if (agreed) await host.attempt({ type: 'set_options', closed: true });
}

/**
 * @param {Person} host
 * @param {number} seat
 */
function makeHost(host, seat) {
  const about = may(host.view, 'hand_over') ? 'seat.make_host.about' : 'seat.make_host.deputy';
  return attemptIfConfirmed(host, { type: 'make_host', seat }, { title: t('seat.make_host'), about });
}

/**
 * @param {Room} room
 * @param {Person} host
 * @param {number} seat
 */
async function reissue(room, host, seat) {
  const title = t('seat.reissue');
  const text = withNames('seat.reissue.send', { name: personName(host.view.table, seat) });
  const about = may(host.view, 'hand_over') ? 'seat.reissue.about' : 'seat.reissue.deputy';
  const question = { title, about, yes: t('seat.reissue.yes') };
  const ok = await attemptIfConfirmed(host, { type: 'reissue', seat }, question);
  if (!ok) return;
  const link = await linkTo(`/t/${room.code}#token=${ok.token}`);
  openDialog({ title, content: [h('p', null, text), linkBox(link, true)] });
}
