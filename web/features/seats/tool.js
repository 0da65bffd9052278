import { h } from '../../lib/dom.js';
import { ICONS } from '../../lib/icons.js';
import { listItem } from '../../lib/widgets.js';

const CROWN = 'M4 18 3 7l5 4 4-6 4 6 5-4-1 11z';
const ONE_LESS = 'M12 3a9 9 0 1 0 .1 0M8 12h8';
const TOOL_ICONS = {
  rename: 'M4 20v-4L16 4l4 4L8 20zM13 7l4 4',
  also: 'M12 3a9 9 0 1 0 .1 0M8 12h8M12 8v8',
  'give-up': ONE_LESS,
  free: ONE_LESS,
  claim: CROWN,
  host: CROWN,
  devices: 'M7 3h10v18H7zM11 18h2',
  reissue: 'M7 8a4 4 0 1 0 .1 0M11 12h10v4M17 12v3',
  'stand-in': ICONS.bot,
  leave: 'M10 4H4v16h6M10 12h11M17 8l4 4-4 4',
  remove: ICONS.close,
};

/**
 * A row of a seat's dialog.
 * @param {keyof TOOL_ICONS} kind
 * @param {import('../../lib/dom.js').Child} label
 * @param {() => unknown} onclick
 * @param {number} [seat] tells several of one kind apart
 */
export function tool(kind, label, onclick, seat) {
  const item = listItem(seat === undefined ? kind : `${kind}-${seat}`, TOOL_ICONS[kind], label, onclick);
  item.classList.toggle('danger', kind === 'leave' || kind === 'remove');
  return item;
}

/** @param {...import('../../lib/dom.js').Child} tools */
export const items = (...tools) => h('div', { class: 'items' }, ...tools);
