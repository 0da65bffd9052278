import { messageText } from '../../features/chat/chat-lines.js';
import { h, redraw, toggleFullScreen } from '../../lib/dom.js';
import { t } from '../../lib/i18n.js';
import { ICONS } from '../../lib/icons.js';
import { navigate } from '../../lib/navigation.js';
import { icon, nameText } from '../../lib/widgets.js';
import { personAt, peopleCount, playersHere } from '../../net/room/roles.js';
import { callLink } from '../../ui/call-link.js';
import { circleOf } from '../../ui/circle-buttons.js';
import { tableTitle } from '../../ui/table-title.js';
import { latestReactions } from './extras.js';

/** @import { Room } from '../../net/room/room.js' */
/** @typedef {ReturnType<typeof import('./extras.js').tableCall>} Call */

const TOOL_ICONS = {
  home: ICONS.home,
  circle: ICONS.circle,
  rules: ICONS.rules,
  chat: 'M4 4h16v12H10l-4 4v-4H4z',
  talk: ICONS.microphone,
  call: ICONS.people,
  menu: 'M4 6h16M4 12h16M4 18h16',
  seal: ICONS.lock,
  take_back: 'M4 4v6h6M4.5 10A8 8 0 1 1 5 16',
  fullscreen: 'M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5',
  eye: 'M2 12q10-13 20 0-10 13-20 0M12 10a2 2 0 1 0 .1 0',
};

/**
 * @param {keyof TOOL_ICONS} name
 * @param {() => unknown} onclick
 * @param {import('../../lib/dom.js').Attributes} [attributes]
 * @param {import('../../lib/dom.js').Child} [extra]
 */
const tool = (name, onclick, attributes, extra) =>
  h(
    'button',
    { class: 'bar-tool', 'data-key': name, onclick, ...attributes },
    icon(TOOL_ICONS[name]),
    h('span', null, t(`bar.${name}`)),
    extra,
  );

/**
 * @param {Room} room
 * @param {ReturnType<typeof import('../../features/chat/chat.js').chatCorner>} chat
 * @param {Call} call
 */
export function topBar(room, chat, call) {
  const bar = h('header', { class: 'bar' });
  const reactions = latestReactions(room, draw);

  function draw() {
    const { table, game, you } = room.view;
    const unread = chat.unread();
    const last = unread.at(-1);
    const unsent = chat.waiting().at(-1);
    const said = unsent
      ? [h('b', { class: 'waiting' }, t('chat.waiting')), ' ', messageText(unsent)]
      : last && [h('b', null, nameText(last.name)), ' ', messageText(last.text)];
    const sealed = game?.phase === 'cut' && !unsent;
    const watching = t('bar.watching', { count: table.spectators });
    const hadFocus = bar.contains(document.activeElement);
    redraw(
      bar,
      circleOf(room) ? tool('circle', () => navigate(`/c/${circleOf(room)}`)) : tool('home', () => navigate('/')),
      h(
        'div',
        { class: 'bar-middle' },
        h(
          'div',
          { class: said && !sealed ? 'bar-words with-chat' : 'bar-words' },
          h('h1', null, tableTitle(table)),
          sealed ? tool('seal', () => room.open.fairDeal()) : said && h('p', { class: 'bar-said' }, said),
        ),
        reactions(),
        table.spectators > 0 &&
          h(
            'p',
            { class: 'bar-watchers', role: 'img', 'aria-label': watching, title: watching },
            icon(TOOL_ICONS.eye),
            table.spectators,
          ),
      ),
      takeBackTool(room),
      callLink(table, 'bar-tool'),
      !you && document.fullscreenEnabled && tool('fullscreen', toggleFullScreen),
      tool('rules', room.open.rules),
      talkTool(room, call),
      chat.isOffered() &&
        tool(
          'chat',
          chat.toggle,
          { 'aria-expanded': String(chat.isOpen()) },
          last && h('b', { class: 'bar-badge' }, unread.length),
        ),
      tool('menu', room.open.menu),
    );
    // A tool such as Take back goes when it is used.
    if (hadFocus && !bar.contains(document.activeElement)) /** @type {HTMLElement} */ (bar.lastChild).focus();
  }

  chat.onChange(draw);
  room.watch(draw);
  return bar;
}

/** @param {Room} room */
function takeBackTool(room) {
  const { table, game } = room.view;
  const mover = () => personAt(room, room.view.game?.undoable);
  const offered = game && table.take_backs && !table.take_back && mover();
  return offered && tool('take_back', () => mover()?.attempt({ type: 'take_back' }));
}

/** @param {Room} room @param {Call} call */
function talkTool(room, call) {
  const { table, game, you } = room.view;
  if (call.isJoined()) return tool('call', call.press);
  const hasCompany = !game || peopleCount(table) > playersHere(room).length;
  return (
    you && table.call && hasCompany && tool('talk', call.press, table.call.length ? { class: 'bar-tool lit' } : {})
  );
}
