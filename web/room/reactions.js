/** Whether this device shows spectators' reactions. Their code loads only once somebody watches. */

import { whenLoaded } from '../lib/navigation.js';
import { load, save } from '../lib/storage.js';

export const areReactionsOn = () => load('reactions', /** @type {boolean} */ (true));

/** @param {boolean} on */
export const setReactionsOn = (on) => save('reactions', on);

/**
 * Makes a function that draws the latest reactions.
 * @param {import('./room.js').Room} room
 * @param {() => void} onChange
 */
export function latestReactions(room, onChange) {
  /** @type {(() => HTMLElement | undefined) | undefined} */
  let draw;
  return () => {
    if (!draw && room.view.table.spectators > 0 && areReactionsOn()) {
      draw = () => undefined;
      const following = import('../watch/reactions.js').then((part) =>
        part.followReactions(room, areReactionsOn, onChange),
      );
      whenLoaded(following, (made) => (draw = made));
    }
    return draw?.();
  };
}
