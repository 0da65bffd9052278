import { openDialog } from '../lib/dialog.js';
import { h, redraw } from '../lib/dom.js';

/**
 * A dialog that is drawn again whenever the table changes. It closes when `draw` returns nothing.
 * @param {import('../net/room/room.js').Room} room
 * @param {string} title
 * @param {(view: import('../protocol.js').View) => import('../lib/dom.js').Child[] | undefined} draw
 * @param {Node | Node[]} [fixed] what follows, and is never drawn again
 */
export function liveDialog(room, title, draw, fixed) {
  const box = h('div', { class: 'stack' });
  const open = new AbortController();
  const dialog = openDialog({ title, content: [box, [fixed].flat()], onClose: () => open.abort() });
  room.watch((view) => {
    const content = draw(view);
    if (content) redraw(box, ...content);
    else dialog.close();
  }, open.signal);
  return dialog;
}
