/** On a device that several people use, keeps each hand covered until its owner asks to see it. */

import { h, redraw } from '../../lib/dom.js';
import { t } from '../../lib/i18n.js';
import { button, withNames } from '../../lib/widgets.js';
import { hasCompany, isCoverOn, seatsApart, takesTurns } from '../../net/room/company.js';
import { holdsSeat, isShared, personName } from '../../net/room/roles.js';
import { setChangedHands } from '../../net/seats.js';

/** @import { Room } from '../../net/room/room.js' */

/**
 * A hand stays uncovered only while all of this stays the same. Someone who is left alone is asked once, not each turn.
 * @param {Room} room
 */
function occasion(room) {
  const { game, you } = room.view;
  const apart = seatsApart(room).map(({ token }) => token);
  return JSON.stringify([you?.member, room.handovers, room.tokens, apart.sort(), takesTurns(room) && game?.turn_id]);
}

/**
 * Makes a function that gives what must stand in place of the hand now, if anything.
 * @param {Room} room
 * @param {AbortSignal} signal
 */
export function cardCover(room, signal) {
  const cover = h('div', { class: 'cover' });
  /** @type {string | undefined} */
  let uncoveredFor;
  /** Only a press takes the cover away: not that the company has gone, nor that the storage has. */
  let isUp = false;

  function uncover() {
    uncoveredFor = occasion(room);
    isUp = false;
    if (seatsApart(room).length === 0) setChangedHands(room.code, false);
    room.refresh();
  }

  // Whoever comes back to this tab, or wakes the device, may be someone else.
  function coverIfHidden() {
    if (!document.hidden || !takesTurns(room)) return;
    uncoveredFor = undefined;
    room.refresh();
  }
  document.addEventListener('visibilitychange', coverIfHidden, { signal });

  return () => {
    const { table, game, you } = room.view;
    if (!hasCompany(room)) uncoveredFor = undefined;
    else isUp ||= uncoveredFor !== occasion(room);
    // No cards are dealt before the cut.
    if (!you || !game || game.phase === 'cut' || !isUp || !isCoverOn()) return;
    const label = withNames('cover.show', { name: personName(table, you.seat) });
    const onTurn = game.phase === 'play' && holdsSeat(room.view, game.turn) && !table.seats[game.turn].stand_in;
    redraw(
      cover,
      onTurn || !isShared(room)
        ? button(`uncover-${you.member}`, label, uncover, 'primary large')
        : h('p', null, t('cover.covered')),
    );
    return cover;
  };
}
