/** A dialog with the latest moves, and the whole position as text. */
import { openDialog } from '../../lib/dialog.js';
import { h, redraw } from '../../lib/dom.js';
import { needTexts, t } from '../../lib/i18n.js';
import { allSeats, pegIcon } from '../../lib/players.js';
import { holeOf, IN_SPOT, PEGS_EACH, SIDE } from '../board/geometry.js';
import { logLines, placeText } from './words.js';

/** @import { Playing } from '../types.js' */

needTexts('game', 'moves');

/** Where a seat's pegs are. @param {Playing} view @param {number} seat */
export function positionText({ table, game }, seat) {
  const places = Object.values(game.pegs).slice(seat * PEGS_EACH, (seat + 1) * PEGS_EACH);
  const track = table.size * SIDE;
  const inStart = places.filter((place) => place === 'S').length;
  const phrases = places
    .filter((place) => place !== 'S')
    .map((place) => {
      const count = (seat * SIDE + IN_SPOT - holeOf(place) + track) % track;
      return place[0] === 'T' && count > 0
        ? t('place.to_go', { place: placeText(table, place), count })
        : placeText(table, place);
    });
  if (inStart > 0) phrases.push(t('place.in_start', { count: inStart }));
  return phrases.join('; ');
}

/** @param {Playing} view @param {number} seat */
function positionLine(view, seat) {
  const { name, colour } = view.table.seats[seat];
  const whose = h('b', null, `${t('place.whose', { name, colour: t(`colour.${colour}`) })} `);
  return h('li', null, pegIcon(colour), h('span', null, whose, positionText(view, seat)));
}

/**
 * It stays as it was opened, so that the lines don't move while they are read.
 * @param {Playing} view
 * @param {(() => void) | undefined} onRecap
 * @returns {(view: Playing) => void} draws it again
 */
export function openHistory(view, onRecap) {
  const [position, moves] = [h('ul', { class: 'move-log' }), h('ol', { class: 'move-log' })];
  /** @param {Playing} latest */
  function draw(latest) {
    redraw(
      position,
      allSeats(latest.table).map((seat) => positionLine(latest, seat)),
    );
    redraw(moves, logLines(latest));
  }
  draw(view);
  const recap = () => {
    dialog.close();
    onRecap?.();
  };
  const dialog = openDialog({
    title: t('table.log'),
    content: [
      onRecap && h('button', { class: 'button primary', onclick: recap }, t('table.recap_long')),
      h('details', { class: 'position' }, h('summary', null, t('table.position')), position),
      moves,
    ],
  });
  return draw;
}
