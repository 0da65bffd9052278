/** What holds the table up, with the button that gets it going again. */

import { h, redraw } from '../lib/dom.js';
import { errorText } from '../lib/errors.js';
import { t } from '../lib/i18n.js';
import { playerName } from '../lib/players.js';
import { button, row } from '../lib/widgets.js';

/** @import { Command, View } from '../protocol.js' */
/** @typedef {{text: string, answers?: [label: string, command: Command][]}} Banner */

/** Names whoever paused, while the log still has it. @param {View} view */
function pausedText({ log }) {
  const notices = Object.values(log ?? {}).filter((event) => event.type === 'notice');
  const name = notices.filter(({ kind }) => kind === 'paused').at(-1)?.name;
  return `${name ? t('notice.paused', { name }) : t('reason.paused')} ${t('banner.paused')}`;
}

/**
 * @param {View} view
 * @returns {(Banner | false | undefined)[]}
 */
function playerBanners(view) {
  const { table, game, you } = view;
  if (!you) return [];
  const hosting = you.seat === table.host;
  const playing = table.status === 'playing';
  const turn = game?.turn ?? -1;
  const mover = table.seats[turn];
  const absent = playing && !table.paused && !table.presence_unknown && mover && !mover.connected && !mover.stand_in;
  const voters = table.end_votes.map((seat) => playerName(table, seat)).join(', ');
  /** @type {[string, Command]} */
  const playOn = [t('banner.end.no'), { type: 'vote_end', agree: false }];
  const [request, asker] = Object.entries(table.requests)[0] ?? [];
  /** @type {(accept: boolean) => Command} */
  const answer = (accept) => ({ type: 'answer_request', request: Number(request), accept });
  return [
    table.paused && { text: pausedText(view), answers: [[t('banner.resume'), { type: 'pause', on: false }]] },
    playing &&
      table.seats[you.seat].stand_in && {
        text: t('banner.stand_in'),
        answers: [[t('banner.back'), { type: 'stand_in', seat: you.seat, on: false }]],
      },
    hosting &&
      absent && {
        text: t('banner.absent', { name: playerName(table, turn) }),
        answers: [[t('banner.absent.bot'), { type: 'stand_in', seat: turn, on: true }]],
      },
    voters !== '' &&
      (table.end_votes.includes(you.seat)
        ? { text: t('banner.end.waiting'), answers: [playOn] }
        : {
            text: t('banner.end', { names: voters }),
            answers: [playOn, [t('banner.end.yes'), { type: 'vote_end', agree: true }]],
          }),
    hosting &&
      asker && {
        text: t('banner.request', { name: asker.name, seat: playerName(table, asker.seat) }),
        answers: [
          [t('banner.request.yes'), answer(true)],
          [t('banner.request.no'), answer(false)],
        ],
      },
  ];
}

/** @param {import('./room.js').Room} room */
export function banners(room) {
  const box = h('div', { class: 'banners', 'aria-live': 'polite' });
  /** @param {Banner} banner */
  const draw = ({ text, answers = [] }) =>
    h(
      'div',
      { class: 'banner' },
      h('p', null, text),
      // The key spells out the command, so that a button is never kept for another request.
      row(
        answers.map(([label, command]) => button(Object.values(command).join('-'), label, () => room.attempt(command))),
      ),
    );
  room.watch((view) => {
    const watcher = [
      view.table.paused && { text: pausedText(view) },
      room.token !== undefined && { text: t('banner.asking') },
    ];
    redraw(
      box,
      (view.you ? playerBanners(view) : watcher).map((banner) => banner && draw(banner)),
    );
  });
  return box;
}

/**
 * Says why the page is not live. It appears after a moment, so that a quick reconnection goes unseen.
 * @param {() => void} reconnect
 */
export function troubleNotice(reconnect) {
  const element = h('div', { class: 'trouble', role: 'status' }, h('p', null, t('room.connecting')));
  return {
    element,
    /** @param {import('../lib/errors.js').Failure} [trouble] */
    show(trouble) {
      if (trouble?.code === 'displaced')
        return redraw(element, h('p', null, t('room.displaced'), button('here', t('room.play_here'), reconnect)));
      redraw(element, trouble && h('p', null, trouble.code === 'offline' ? t('room.offline') : errorText(trouble)));
    },
  };
}
