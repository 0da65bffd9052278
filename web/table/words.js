/** Places, moves and events in words. */
import { h } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { pegIcon, playerName, teamName } from '../lib/players.js';
import { COME_OUT, IN_SPOT, SIDE, holeOf, ownerOf } from './board/geometry.js';
import { cardName } from './card-text.js';
import { hitsSuffered, logged } from './moves.js';

/** @import { Event, Relocation, TableView } from '../protocol.js' */
/** @import { Playing } from './types.js' */

/** @param {TableView} table @param {number} seat */
const colourName = (table, seat) => t(`colour.${table.seats[seat].colour}`);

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

/**
 * @param {TableView} table
 * @param {{seat: number, card: string, moves: Relocation[]}} play
 */
export function movesText(table, { seat, card, moves }) {
  const phrases = moves.map((move, i) => {
    const name = playerName(table, ownerOf(move.peg));
    if (move.hit) return t(move.to === 'S' ? 'move.hit_start' : 'move.hit_in_spot', { name });
    const jump = card === 'JOKER' ? t('move.jump') : move.from === 'S' && t('move.out');
    const step = move.by ? stepText(move) : jump;
    // Both halves of a swap are jumps, and the second names the other player.
    if (!step) return i > 0 && t('move.swap', { name });
    return ownerOf(move.peg) === seat ? step : t('move.for', { step, name });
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
    event.type === 'play' ? t('log.play', { ...who, moves: movesText(table, event) }) : t('log.discard', who),
    event.reshuffled && t('log.reshuffled'),
    event.type === 'play' && event.winner !== undefined && t('status.won', { team: teamName(table, event.winner) }),
  ]
    .filter(Boolean)
    .join(' ');
}

/** Who has hit the viewer's pegs since their own turn, oldest first; empty if no one has. @param {Playing} view */
export function sufferedText(view) {
  const all = hitsSuffered(view).map(({ seat, to }) => ({ seat, place: to === 'S' ? 'start' : 'in_spot' }));
  const sentences = [...new Set(all.map(({ place }) => place))].map((place) => {
    const hits = all.filter((hit) => hit.place === place);
    const names = [...new Set(hits.map(({ seat }) => playerName(view.table, seat)))].join(', ');
    return t(`suffered.${place}`, { names, count: hits.length });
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
