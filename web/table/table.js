/** The table: draws each view that it is given, and sends one of `you.legal`. */
import { h, loadStyle } from '../lib/dom.js';
import { createScene } from './scene.js';

/** @import { Action, Event, GameView, View } from '../protocol.js' */
/** @typedef {View & {game: GameView}} Playing */
/** @typedef {(command: {type: 'hint'} | {type: 'act', turn_id: number, action: Action}) => Promise<{action?: Action}>} Send */

/**
 * @typedef {object} Settings
 * @property {Send} send
 * @property {() => number} serverNow
 * @property {boolean} [guided] teach the game while it is played
 * @property {boolean} [television] no controls, and large type
 */

const STYLES = ['cards.css', 'board/board.css', 'table.css'];

/** What a scene is built for; when it changes, the scene is built anew. @param {View} view */
const casting = ({ table, you }) =>
  [table.games, table.teams, you?.seat, Object.values(table.seats).map(({ colour }) => colour)].join();

/**
 * @param {HTMLElement} root a box of definite size, which the table fills
 * @param {Settings & {view: View}} settings
 */
export async function mountTable(root, { view, ...settings }) {
  const styles = STYLES.map((name) => loadStyle(new URL(name, import.meta.url)));
  const [coach] = await Promise.all([settings.guided ? import('./coach.js') : undefined, ...styles]);
  const frame = h('div', { class: 'game-frame' });
  /** @type {ReturnType<typeof createScene> | undefined} */
  let scene;
  let cast = '';

  /** @param {View} next @param {Event[]} events */
  function update(next, events) {
    if (!next.game) return;
    const playing = { ...next, game: next.game };
    if (!scene || cast !== casting(next)) {
      scene?.destroy();
      scene = createScene(playing, settings, coach?.createCoach);
      cast = casting(next);
      frame.append(scene.element);
    }
    scene.update(playing, events);
  }

  root.append(frame);
  update(view, []);
  return {
    update,
    /** @param {boolean} online */
    setOnline: (online) => void frame.classList.toggle('disconnected', !online),
    destroy() {
      scene?.destroy();
      frame.remove();
    },
  };
}
