/** The head of the result: who won, or who ended the game. */

import { winnersOf, winnersText } from '../../game/record/credits.js';
import { h, svg } from '../../lib/dom.js';
import { endingText } from '../../lib/ending.js';
import { listText, t } from '../../lib/i18n.js';
import { pegIcon, teamName, teamSeats } from '../../lib/players.js';
import { peopleCount, playersHere } from '../../net/room/roles.js';

/** @import { GameRecord, TableView } from '../../protocol.js' */
/** @import { Room } from '../../net/room/room.js' */

const CONFETTI = 36;
const LEAF = 'M0 0Q-5-7 0-15Q5-7 0 0';

/** Half a wreath: pairs of leaves along an arc. */
function laurel() {
  const pair = (/** @type {number} */ angle) =>
    [-48, 22].map((tilt) =>
      svg('path', { d: LEAF, transform: `rotate(${angle} 48 32)translate(18 32)rotate(${tilt})` }),
    );
  return svg('svg', { class: 'laurel', viewBox: '0 0 44 64', 'aria-hidden': true }, [-64, -42, -20, 2, 24].map(pair));
}

/**
 * The record says who is credited. Until it is here, that is sure only if the team's seats never changed hands.
 * @param {TableView} table
 * @param {GameRecord | undefined} record
 * @param {number} team
 */
function creditedFor(table, record, team) {
  if (record) return { players: winnersOf(record), text: winnersText(record) };
  const seats = teamSeats(table, team);
  const colours = seats.map((seat) => t(`colour.${table.seats[seat].colour}`));
  if (table.former?.some(({ seat }) => seats.includes(seat))) {
    return { players: [], text: t('result.winners', { names: listText(colours), count: colours.length }) };
  }
  const sitters = Object.values(table.seats);
  const isFirstColour = (/** @type {{member?: number}} */ { member }, /** @type {number} */ seat) =>
    member === undefined || sitters.findIndex((other) => other.member === member) === seat;
  const credited = sitters.map((sitter, seat) => ({ ...sitter, seat, stand_in: false })).filter(isFirstColour);
  const known = { credited, players: [], seats: sitters, seat_teams: sitters.map((it) => it.team), winner: team };
  return { players: winnersOf(known), text: winnersText(known) };
}

/**
 * "Your team wins!", if that is true of everyone at this device.
 * @param {Room} room
 * @param {{member?: number}[]} winners
 */
function ownWords(room, winners) {
  const here = playersHere(room).map(({ view }) => view.you?.member);
  if (here.length === 0 || !here.every((id) => winners.some(({ member }) => member === id))) return undefined;
  return h('p', null, t(winners.length === here.length ? 'result.you_won' : 'result.your_team_won'));
}

/** @param {Room} room @param {GameRecord | undefined} record */
export function resultHead(room, record) {
  const { table, game } = room.view;
  const winner = game?.winner;
  if (game?.time_is_up) {
    const names = game.ahead === undefined ? '' : teamName(table, game.ahead);
    return [
      h('h2', { tabindex: -1 }, t('result.time')),
      h('p', null, t(names ? 'result.ahead' : 'result.level', { names })),
    ];
  }
  if (winner === undefined) {
    // A game that an earlier release ended doesn't say by whom.
    const ended = game?.ended;
    return [
      h('h2', { tabindex: -1 }, ended ? endingText(ended) : t('status.ended')),
      ended?.without.length === 0 && peopleCount(table) > 1 && h('p', null, t('result.agreed')),
    ];
  }
  const { players, text } = creditedFor(table, record, winner);
  const pegs = teamSeats(table, winner).map((seat) => pegIcon(table.seats[seat].colour));
  return [
    h('p', { class: 'result-pegs' }, laurel(), pegs, laurel()),
    h('h2', { tabindex: -1 }, text),
    ownWords(room, players),
  ];
}

/** Falls over the board once, in the winners' colours. @param {TableView} table @param {number} winner */
export function confetti(table, winner) {
  const seats = teamSeats(table, winner);
  const pieces = Array.from({ length: CONFETTI }, (_, i) => {
    const piece = h('i', { 'data-colour': table.seats[seats[i % seats.length]]?.colour });
    piece.style.left = `${(i * 37) % 97}%`;
    piece.style.animationDelay = `${((i * 7) % 12) / 8}s`;
    return piece;
  });
  return h('div', { class: 'confetti' }, pieces);
}
