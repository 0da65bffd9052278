/** The game on the screen. It draws each view that it is given, and sends one of `you.legal`. */

import { loaded } from '../lib/loading.js';
import { needStyles } from '../lib/styles.js';
import { createFrame, phoneScreen } from './board/layout.js';
import { createScene } from './scene.js';

/** @import { Event, View } from '../protocol.js' */
/** @import { Playing, Settings } from './types.js' */

needStyles(import.meta.url, 'game.css', 'layout.css');

/**
 * @param {HTMLElement} root a box of definite size, which the table fills
 * @param {Settings & {view: View, cover?: Node}} settings
 */
export async function mountGame(root, { view, cover, ...settings }) {
  const coach = settings.guided ? await loaded(import('./turn/coach.js')) : undefined;
  const mounted = new AbortController();
  const frame = createFrame(mounted.signal);
  const phone = phoneScreen();
  /** @type {ReturnType<typeof createScene> | undefined} */
  let scene;
  let sceneKey = '';

  /**
   * @param {View} next
   * @param {Event[]} events
   * @param {Node} [nextCover] hides the cards. It comes with the view, so that no hand is ever drawn ahead of its cover
   */
  function update(next, events, nextCover) {
    if (!next.game) return;
    [view, cover] = [next, nextCover];
    const { table, you } = next;
    /** @type {Playing} */
    const playing = { ...next, game: next.game };
    const shape = { nearSeat: settings.nearSeat ?? you?.seats[0] ?? 0, square: table.size === 8 && phone.matches };
    const colours = Object.values(table.seats).map(({ colour }) => colour);
    // A scene draws these once, so a change in any of them needs a new one.
    const key = [table.games, table.teams, shape.nearSeat, shape.square, colours].join();
    if (!scene || key !== sceneKey) {
      scene?.destroy();
      scene = createScene(playing, shape, settings, coach?.createCoach);
      sceneKey = key;
      frame.append(scene.element);
    }
    scene.update(playing, events, cover);
  }

  root.append(frame);
  update(view, [], cover);
  phone.addEventListener('change', () => update(view, [], cover), { signal: mounted.signal });
  return {
    update,

    /** Moves the focus to what the turn needs next. */
    focus: () => scene?.focus(),

    /** @param {boolean} online */
    setOnline: (online) => void frame.classList.toggle('disconnected', !online),

    destroy() {
      mounted.abort();
      scene?.destroy();
      frame.remove();
    },
  };
}
