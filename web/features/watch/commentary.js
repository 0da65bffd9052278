/** A line on each big moment. It tells of the chances, so it is for spectators only. */
import { h } from '../../lib/dom.js';
import { dropMentions, lostNames } from '../../lib/lost-names.js';
import { needStyles } from '../../lib/styles.js';
import { withNames } from '../../lib/widgets.js';
import { followCalls } from './calls.js';

/** @import { Event, TableView, View } from '../../protocol.js' */

needStyles(import.meta.url, 'spectator.css', 'television.css');

/** @param {TableView} table as it is at first */
export function createCommentary(table) {
  const element = h('div', { class: 'commentary', role: 'status' });
  const lost = lostNames();
  const calls = followCalls(table, (line) =>
    element.replaceChildren(...(line ? [h('p', null, withNames(line.key, line.names))] : [])),
  );
  return {
    element,
    onCurve: calls.onCurve,

    /** @param {View} view @param {Event[]} events */
    onView(view, events) {
      dropMentions(element, lost(view));
      calls.onView(view, events);
    },
  };
}
