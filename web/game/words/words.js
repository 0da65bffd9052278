/** Places, moves and events in words. */
import { h } from '../../lib/dom.js';
import { listText, needTexts, t } from '../../lib/i18n.js';
import { pegIcon, playerName, tableWhen, teamOf } from '../../lib/players.js';
import { COME_OUT, holeOf, IN_SPOT, ownerOf, SIDE } from '../board/geometry.js';
import { harmOf, isMySeat, logged, movesOf, sinceMyTurn } from '../board/moves.js';
import { cardName } from '../cards/card-text.js';
import { rankOf } from '../cards/cards.js';

/** @import { Event, TableView, View } from '../../protocol.js' */
/** @import { Move, Turn } from '../board/moves.js' */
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

/** What a peg is to the player on turn. @param {Playing} view @param {number} peg */
export const relationOf = (view, peg) => (isMySeat(view, ownerOf(peg)) ? 'own' : sideOf(view, peg));

/** The same as a sentence, for that player only. @param {Playing} view @param {number} peg */
export const whoIsText = (view, peg) =>
  t(`say.${relationOf(view, peg)}`, {
    name: playerName(view.table, ownerOf(peg)),
    colour: colourName(view.table, ownerOf(peg)),
  });

/** Whoever took a turn: the seat's player, or their stand-in. @param {TableView} table @param {Turn} turn */
export function moverName(table, { seat, bot }) {
  const name = playerName(table, seat);
  return bot && table.seats[seat].kind === 'human' ? t('log.stand_in', { name }) : name;
}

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
    // After a push, a bare count would sound like a second one.
    const followsPush = moves.slice(0, i).some((earlier) => harmOf(table, seat, earlier) === 'push');
    return own && !followsPush ? step : t(harmOf(table, seat, move) ? 'move.push' : 'move.for', { step, name });
  });
  return phrases.filter(Boolean).join(', ');
}

/** A peg came out on a card that can't usually do that. @param {TableView} table @param {Turn} turn */
const isByMercy = ({ powers }, turn) =>
  movesOf(turn)[0].kind === 'come_out' && powers?.[rankOf(turn.card)]?.comes_out === false;

/** A line of the log, or nothing for an event that has none. @param {TableView} table @param {Event} event */
export function eventText(table, event) {
  if (event.type === 'dealt') return t('log.dealt', { name: playerName(table, event.dealer) });
  if (event.type === 'cut') return t(event.at ? 'log.cut' : 'log.no_cut', { name: playerName(table, event.seat) });
  if (event.type !== 'play' && event.type !== 'discard') return '';
  const who = { name: moverName(table, event), card: cardName(event.card) };
  return [
    event.type === 'play'
      ? t('log.play', { ...who, moves: movesText(table, event.seat, movesOf(event)) })
      : t('log.discard', who),
    event.type === 'play' && isByMercy(table, event) && t('log.mercy'),
    event.reshuffled && t('log.reshuffled'),
    event.type === 'play' && event.winner !== undefined && t('log.won'),
  ]
    .filter(Boolean)
    .join(' ');
}

/** The table as it was at one of the log's events. One that is just heard finds it as it is. @param {View} view @param {Event} event */
export function tableAtEvent({ table, log }, event) {
  const seq = Object.keys(log).find((key) => log[key] === event);
  return seq === undefined ? table : tableWhen(table, Number(seq));
}

/** The same line, with the names of those who sat there then. @param {View} view @param {Event} event */
export const loggedText = (view, event) => eventText(tableAtEvent(view, event), event);

/** Who has hit, swapped or pushed the viewer's pegs since their own turn, oldest first; empty if no one has. @param {Playing} view */
export function sufferedText(view) {
  const { table, you } = view;
  /** @type {Map<string, {harm: string, owner: number, names: Set<string>, pegs: Set<number>}>} */
  const groups = new Map();
  for (const turn of sinceMyTurn(view))
    for (const move of movesOf(turn)) {
      const [harm, owner] = [harmOf(table, turn.seat, move), ownerOf(move.peg)];
      if (!harm || !isMySeat(view, owner)) continue;
      const group = groups.get(harm + owner) ?? { harm, owner, names: new Set(), pegs: new Set() };
      group.names.add(moverName(tableAtEvent(view, turn), turn));
      group.pegs.add(move.peg);
      groups.set(harm + owner, group);
    }
  const sentences = [...groups.values()].map(({ harm, owner, names, pegs }) => {
    const sentence = t(`suffered.${harm}`, { names: listText([...names]), count: pegs.size });
    return you && you.seats.length > 1 ? `${colourName(table, owner)}: ${sentence}` : sentence;
  });
  return sentences.join(' ');
}

/** The log, newest first. @param {Playing} view */
export const logLines = (view) =>
  logged(view)
    .reverse()
    .map((event) => {
      const text = loggedText(view, event);
      const seat = event.type === 'dealt' ? event.dealer : (event.seat ?? 0);
      return text !== '' && h('li', null, pegIcon(view.table.seats[seat].colour), h('span', null, text));
    });
