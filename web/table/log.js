/** The log in words. */
import { h } from '../lib/dom.js';
import { pegIcon } from '../lib/players.js';
import { logged } from './moves.js';
import { eventText } from './words.js';

/** @import { Playing } from './table.js' */

/** Newest first. @param {Playing} view */
export const logLines = (view) =>
  logged(view)
    .reverse()
    .map((event) => {
      const text = eventText(view.table, event);
      const seat = event.type === 'dealt' ? event.dealer : (event.seat ?? 0);
      return text !== '' && h('li', null, pegIcon(view.table.seats[seat].colour), h('span', null, text));
    });
