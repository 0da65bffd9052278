/** Chat as it is seen without opening anything: passing bubbles, and a count of unread lines. */

import { h } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { whenLoaded } from '../lib/navigation.js';
import { pegIcon, playerName } from '../lib/players.js';
import { load, save } from '../lib/storage.js';
import { nameText } from '../lib/widgets.js';

/** @import { ChatLine, TableView, View } from '../protocol.js' */

const BUBBLE_MS = 7000;
const MOST_BUBBLES = 2;
const EARLIER_TABLES = 19;

/** Here the chat has a column of its own, and starts open if there is anything to read or write. */
export const roomy = matchMedia('(min-width: 1500px)');

/**
 * @param {TableView} table
 * @param {ChatLine} line
 */
export function chatLine(table, { seat, name, text }) {
  // The speaker may have changed seats since, or left.
  const player = table.seats[seat]?.name === name && table.seats[seat];
  const speaker = h('b', null, nameText(player ? playerName(table, seat) : name));
  return h('p', { class: 'chat-line' }, player && pegIcon(player.colour), ' ', speaker, ' ', nameText(text));
}

/**
 * Makes a reader that gives each chat line once.
 * @returns {(view: View) => ChatLine[]}
 */
export function chatReader() {
  let last = -1;
  return ({ chat = {} }) => {
    const fresh = Object.entries(chat).filter(([seq]) => Number(seq) > last);
    last = Math.max(last, ...fresh.map(([seq]) => Number(seq)));
    return fresh.map(([, line]) => line);
  };
}

/**
 * How far this browser has read a table's chat. What was said before its first visit counts as read.
 * @param {import('./room.js').Room} room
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
        .filter(([seq, { seat }]) => Number(seq) > readTo && seat !== room.view.you?.seat)
        .map(([, line]) => line),
  };
}

/** @param {import('./room.js').Room} room */
export function chatCorner(room) {
  const bubbles = h('div', { class: 'chat-bubbles', role: 'status' });
  const panel = h('aside', { class: 'chat', 'aria-label': t('bar.chat'), hidden: true });
  const read = chatReader();
  const { readAll, unread } = bookmark(room);
  let changed = () => {};
  /** @type {Promise<() => void> | undefined} */
  let built;

  /** @param {boolean} byHand */
  function toggle(byHand) {
    const close = () => {
      toggle(true);
      /** @type {HTMLElement | null} */ (document.querySelector('.bar [data-key=chat]'))?.focus();
    };
    built ??= import('./chat-panel.js').then(({ buildChat }) => buildChat(panel, room, close));
    return whenLoaded(built, (enter) => {
      panel.hidden = !panel.hidden;
      readAll();
      bubbles.replaceChildren();
      changed();
      if (!panel.hidden && byHand) enter();
    });
  }

  read(room.view);
  room.watch((view) => {
    if (!panel.hidden) readAll();
    for (const line of read(view).filter(() => panel.hidden)) {
      const bubble = bubbles.appendChild(chatLine(view.table, line));
      if (bubbles.children.length > MOST_BUBBLES) bubbles.firstChild?.remove();
      setTimeout(() => bubble.remove(), BUBBLE_MS);
    }
  });
  const useful = room.view.you || Object.keys(room.view.chat ?? {}).length > 0;
  if (roomy.matches && useful && !room.television) toggle(false);

  return {
    bubbles,
    panel,
    toggle: () => toggle(true),
    isOpen: () => !panel.hidden,
    unread,
    onChange: (/** @type {() => void} */ listener) => (changed = listener),
  };
}
