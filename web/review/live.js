/** The chance of winning during a game, for whoever may see it. */
import { loadStyle, redraw } from '../lib/dom.js';
import { loadTexts } from '../lib/i18n.js';
import { chanceCurve } from './curve.js';

/** @import { Room } from '../room/room.js' */

const STYLES = ['../replay/chart.css', 'live.css'];

/** @param {HTMLElement} box @param {Room} room @param {AbortSignal} signal */
export async function showChances(box, room, signal) {
  await Promise.all([loadTexts('chance'), ...STYLES.map((name) => loadStyle(new URL(name, import.meta.url)))]);
  if (signal.aborted) return;
  /** @type {number[][]} */
  let curve = [];
  let curveOfGame = 0;
  /** @type {{source: Room['people'][number], stop: () => void} | undefined} */
  let following;

  function draw() {
    const { table, you } = room.view;
    box.hidden = curve.length === 0 || curveOfGame !== table.games || (you !== undefined && !table.show_chances);
    if (!box.hidden) redraw(box, chanceCurve(curve, table).element);
  }

  room.watch(() => {
    // People come and go at a shared device, and their sockets with them.
    const [source] = room.people;
    if (source && source !== following?.source) {
      following?.stop();
      const stop = source.followChances(({ game, from, points }) => {
        [curve, curveOfGame] = [[...curve.slice(0, from), ...points], game];
        draw();
      });
      following = { source, stop };
    }
    draw();
  }, signal);
  signal.addEventListener('abort', () => following?.stop());
}
