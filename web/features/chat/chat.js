/** Chat as it is seen without opening anything: passing bubbles, and a count of unread lines. */

import { h } from '../../lib/dom.js';
import { t } from '../../lib/i18n.js';
import { whenLoaded } from '../../lib/loading.js';
import { closeOnBack } from '../../lib/navigation.js';
import { load, save } from '../../lib/storage.js';
import { needStyles } from '../../lib/styles.js';
import { isPersonMuted } from '../../net/room/muted.js';
import { peopleCount, personAt, playersHere } from '../../net/room/roles.js';
import { chatLine, chatReader, hideUnwanted, speakerSeat, wideScreen } from './chat-lines.js';
import { unsentChat } from './unsent-chat.js';

needStyles(import.meta.url, 'chat.css');

/** Where chat.css lays the chat over the hand. */
const coversHand = matchMedia('(orientation: portrait), (max-height: 650px)');
const BUBBLE_MS = 7000;
const MOST_BUBBLES = 2;
const EARLIER_TABLES = 19;

/**
 * How far this browser has read a table's chat. What was said before its first visit counts as read.
 * @param {import('../../net/room/room.js').Room} room
 */
function bookmark(room) {
  const saved = () => load('read', /** @type {Record<string, number>} */ ({}));
  let readTo = saved()[room.code];

  function readAll() {
    const latest = Math.max(0, ...Object.keys(room.view.chat ?? {}).map(Number));
    if (latest === readTo) return;
    readTo = latest;
    const others = Object.entries(saved()).filter(([code]) => code !== room.code);
    save('read', Object.fromEntries([...others.slice(-EARLIER_TABLES), [room.code, readTo]]));
  }

  if (readTo === undefined) readAll();
  return {
    readAll,
    unread: () =>
      Object.entries(room.view.chat ?? {})
        .filter(([seq, line]) => Number(seq) > readTo && !personAt(room, speakerSeat(room.view.table, line)))
        .map(([, line]) => line)
        .filter(({ member }) => !isPersonMuted(room.code, member)),
  };
}

/** Whether anyone beyond this device could read a message. @param {import('../../net/room/room.js').Room} room */
const hasReaders = (room) => peopleCount(room.view.table) > playersHere(room).length || room.view.table.spectators > 0;

/** @param {import('../../net/room/room.js').Room} room */
export function chatCorner(room) {
  const bubbles = h('div', { class: 'chat-bubbles', role: 'status' });
  const panel = h('aside', { class: 'chat', 'aria-label': t('bar.chat'), hidden: true });
  const read = chatReader();
  const { readAll, unread } = bookmark(room);
  const unsent = unsentChat(room);
  let changed = () => {};
  /** @type {(() => void) | undefined} moves the focus into the panel, once that is built */
  let enter;
  /** @type {(() => void) | undefined} */
  let releaseBack;
  /** @type {number | undefined} */
  let lastTurn;

  function close() {
    toggle(true);
    /** @type {HTMLElement | null} */ (document.querySelector('.bar [data-key=chat]'))?.focus();
  }

  /** @param {boolean} byHand */
  function toggle(byHand) {
    return whenLoaded(import('./chat-panel.js'), ({ buildChat }) => {
      enter ??= buildChat(panel, room, { unsent, close });
      panel.hidden = !panel.hidden;
      releaseBack?.();
      releaseBack = panel.hidden || wideScreen.matches ? undefined : closeOnBack(close);
      readAll();
      bubbles.replaceChildren();
      changed();
      if (!panel.hidden && byHand) enter();
    });
  }

  /** A chat that lies over the hand makes way for a turn, unless something is being written. */
  function makeWayForTurn() {
    const turn = room.view.you?.legal.length ? room.view.game?.turn_id : undefined;
    const isNew = turn !== undefined && turn !== lastTurn;
    lastTurn = turn;
    if (isNew && !panel.hidden && coversHand.matches && !panel.querySelector('input')?.value) toggle(false);
  }

  read(room.view);
  room.watch((view) => {
    makeWayForTurn();
    if (!panel.hidden) readAll();
    for (const line of read(view).filter(({ member }) => panel.hidden && !isPersonMuted(room.code, member))) {
      const bubble = bubbles.appendChild(chatLine(view.table, line));
      if (bubbles.children.length > MOST_BUBBLES) bubbles.firstChild?.remove();
      setTimeout(() => bubble.remove(), BUBBLE_MS);
    }
    hideUnwanted(bubbles, view);
  });
  const useful = room.view.you ? hasReaders(room) : Object.keys(room.view.chat ?? {}).length > 0;
  if (wideScreen.matches && useful && !room.television) toggle(false);

  return {
    bubbles,
    panel,
    toggle: () => toggle(true),
    isOffered: () => !room.featured && (hasReaders(room) || !panel.hidden || unread().length > 0),
    isOpen: () => !panel.hidden,
    unread,
    waiting: unsent.waiting,
    onChange: (/** @type {() => void} */ listener) => (changed = listener),
  };
}
