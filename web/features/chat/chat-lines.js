/** Chat lines, as both the bubbles and the panel show them. */

import { h } from '../../lib/dom.js';
import { allSeats, pegIcon } from '../../lib/players.js';
import { nameText } from '../../lib/widgets.js';
import { isPersonMuted } from '../../net/room/muted.js';
import { personName } from '../../net/room/roles.js';

/** @import { ChatLine, TableView, View } from '../../protocol.js' */

/** Here the chat has a column of its own, and starts open if there is anything to read or write. */
export const wideScreen = matchMedia('(min-width: 1500px)');

/**
 * Where a line's speaker sits now, unless they have left. A line from an earlier release names no member.
 * @param {TableView} table
 * @param {ChatLine} line
 */
export function speakerSeat(table, { member, seat, name }) {
  if (member !== undefined) return allSeats(table).find((each) => table.seats[each]?.member === member);
  return table.seats[seat]?.name === name ? seat : undefined;
}

/**
 * Unlike a name, a message may be translated by the browser.
 * @param {string} text
 */
export const messageText = (text) => h('bdi', null, text);

/**
 * @param {TableView} table
 * @param {ChatLine} line
 */
export function chatLine(table, line) {
  const seat = speakerSeat(table, line);
  const speaker = h('b', null, nameText(seat === undefined ? line.name : personName(table, seat)));
  const peg = seat !== undefined && pegIcon(table.seats[seat].colour);
  return h('p', { class: 'chat-line', 'data-member': line.member }, peg, ' ', speaker, ' ', messageText(line.text));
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
 * Hides the lines of muted people, and drops those of anyone whom the operator has removed with their lines.
 * @param {HTMLElement} lines
 * @param {View} view
 */
export function hideUnwanted(lines, { table, chat = {} }) {
  const known = new Set([...Object.values(table.seats), ...Object.values(chat)].map(({ member }) => member));
  for (const line of lines.querySelectorAll('p')) {
    const member = Number(line.dataset.member);
    if (member >= 0 && !known.has(member)) line.remove();
    else line.hidden = isPersonMuted(table.code, member);
  }
}
