/** On a shared device, keeps each person's cards covered until they ask to see them on their turn. */

import { h, redraw } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { load, save } from '../lib/storage.js';
import { button, withNames } from '../lib/widgets.js';
import { holdsSeat, isShared, personName } from './roles.js';

export const isCoverOn = () => load('cover', true);

/** @param {boolean} on */
export const setCoverOn = (on) => save('cover', on);

/**
 * Makes a function that gives what must stand in place of the hand now, if anything.
 * @param {import('./room.js').Room} room
 */
export function cardCover(room) {
  const cover = h('div', { class: 'cover' });
  /** @type {number | undefined} */
  let uncoveredTurn;

  function uncover() {
    uncoveredTurn = room.view.game?.turn_id;
    room.refresh();
  }

  return () => {
    const { table, game, you } = room.view;
    if (!you || game?.phase !== 'play' || !isShared(room) || !isCoverOn() || game.turn_id === uncoveredTurn) return;
    const label = withNames('cover.show', { name: personName(table, you.seat) });
    const onTurn = holdsSeat(room.view, game.turn) && !table.seats[game.turn].stand_in;
    redraw(
      cover,
      onTurn ? button(`uncover-${you.member}`, label, uncover, 'primary large') : h('p', null, t('cover.covered')),
    );
    return cover;
  };
}
