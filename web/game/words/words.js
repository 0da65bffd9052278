/** Places, moves and events in words. */
import { h } from '../../lib/dom.js';
import { needTexts, t } from '../../lib/i18n.js';
import { pegIcon, playerName, teamName, teamOf } from '../../lib/players.js';
import { COME_OUT, holeOf, IN_SPOT, ownerOf, SIDE } from '../board/geometry.js';
import { logged, movesOf, suffered } from '../board/moves.js';
import { cardName } from '../cards/card-text.js';

/** @import { Event, TableView } from '../../protocol.js' */
/** @import { Move } from '../board/moves.js' */
/** @import { Playing } from '../types.js' */

needTexts('game', 'moves');

/** @param {TableView} table @param {number} seat */
export const colourName = (table, seat) => t(`colour.${table.seats[seat].colour}`);

/** @param {TableView} table @param {string} place */
export function placeText(table, place) {
  if (place === 'S') return t('place.start');
  if (place[0] === 'H') return t('place.home', { hole: holeOf(place) });
  const hole = holeOf(place) % SIDE;
  const kind = { 0: 'corner', [IN_SPOT]: 'in_spot', [COME_OUT]: 'come_out' }[hole] ?? 'track';
  return t(`place.${kind}`, { hole, colour: colourName(table, Math.floor(holeOf(place) / SIDE)) });
}

/** @param {TableView} table @param {number} peg @param {string} place */
export const pegText = (table, peg, place) =>
  t('place.peg', { name: playerName(table, ownerOf(peg)), place: placeText(table, place) });

/** @param {{by?: number, from?: string, to?: string}} step */
export function stepText({ by = 0, from = '', to = '' }) {
  if (by < 0) return t('move.back', { count: -by });
  return t(to[0] === 'H' && from[0] !== 'H' ? 'move.home' : 'move.forward', { count: by });
}

/** Whether a peg is on the side of the seat on turn. @param {Playing} view @param {number} peg */
export const sideOf = ({ table, game }, peg) =>
  teamOf(table, ownerOf(peg)) === teamOf(table, game.turn) ? 'teammate' : 'opponent';

/**
 * @param {TableView} table
 * @param {number} seat whose turn it is
 * @param {Move[]} moves
 */
export function movesText(table, seat, moves) {
  const nameOf = (/** @type {number} */ peg) => playerName(table, ownerOf(peg));
  const phrases = moves.map((move, i) => {
    const { peg, kind, target = peg } = move;
    const name = nameOf(peg);
    const own = ownerOf(peg) === seat;
    if (kind === 'swapped') return '';
    if (kind === 'swap') return t(own ? 'move.swap' : 'move.swap_for', { name: nameOf(target), owner: name });
    if (kind === 'bounced') return t('move.bounced', { name: nameOf(moves[i - 1].target ?? peg) });
    if (move.hit) return t(`move.${kind}`, { name });
    const step = kind === 'walk' ? stepText(move) : t(`move.${kind}`);
    return own ? step : t('move.for', { step, name });
  });
  return phrases.filter(Boolean).join(', ');
}

/** A line of the log, or nothing for an event that has none. @param {TableView} table @param {Event} event */
export function eventText(table, event) {
  if (event.type === 'dealt') return t('log.dealt', { name: playerName(table, event.dealer) });
  if (event.type === 'cut') return t(event.at ? 'log.cut' : 'log.no_cut', { name: playerName(table, event.seat) });
  if (event.type !== 'play' && event.type !== 'discard') return '';
  const who = { name: playerName(table, event.seat), card: cardName(event.card) };
  return [
    event.type === 'play'
      ? t('log.play', { ...who, moves: movesText(table, event.seat, movesOf(event)) })
      : t('log.discard', who),
    event.reshuffled && t('log.reshuffled'),
    event.type === 'play' && event.winner !== undefined && t('status.won', { team: teamName(table, event.winner) }),
  ]
    .filter(Boolean)
    .join(' ');
}

/** Who has hit or swapped the viewer's pegs since their own turn, oldest first; empty if no one has. @param {Playing} view */
export function sufferedText(view) {
  const { table, you } = view;
  /** @type {Map<string, {what: string, owner: number, seats: number[]}>} */
  const groups = new Map();
  for (const { peg, hit, to, seat } of suffered(view)) {
    const [what, owner] = [!hit ? 'swap' : to === 'S' ? 'start' : 'in_spot', ownerOf(peg)];
    const key = `${what} ${owner}`;
    groups.set(key, { what, owner, seats: [...(groups.get(key)?.seats ?? []), seat] });
  }
  const sentences = [...groups.values()].map(({ what, owner, seats }) => {
    const names = [...new Set(seats.map((seat) => playerName(table, seat)))].join(', ');
    const sentence = t(`suffered.${what}`, { names, count: seats.length });
    return you && you.seats.length > 1 ? `${colourName(table, owner)}: ${sentence}` : sentence;
  });
  return sentences.join(' ');
}

/** The log, newest first. @param {Playing} view */
export const logLines = (view) =>
  logged(view)
    .reverse()
    .map((event) => {
      const text = eventText(view.table, event);
      const seat = event.type === 'dealt' ? event.dealer : (event.seat ?? 0);
      return text !== '' && h('li', null, pegIcon(view.table.seats[seat].colour), h('span', null, text));
    });
