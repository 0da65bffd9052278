/** A line on each big moment. It tells of the chances, so it is for spectators only. */
import { h } from '../lib/dom.js';
import { playerName, teamName } from '../lib/players.js';
import { withNames } from '../lib/widgets.js';
import { isTurn } from '../table/moves.js';
import { momentInChances, momentOnBoard } from './moments.js';

/** @import { TableView } from '../protocol.js' */
/** @import { Moment } from './moments.js' */

/** How many rounds of turns a line stays for. */
const ROUNDS_SHOWN = 2;

/** @param {TableView} table @param {Moment} moment */
const sentence = (table, moment) =>
  withNames(`comment.${moment.kind}`, {
    name: 'seat' in moment ? playerName(table, moment.seat) : '',
    victim: 'victim' in moment ? playerName(table, moment.victim) : '',
    team: 'team' in moment ? teamName(table, moment.team) : '',
    before: 'before' in moment ? String(moment.before) : '',
    chance: 'chance' in moment ? String(moment.chance) : '',
  });

/** @param {import('../room/room.js').Room} room @param {AbortSignal} signal */
export function createCommentary(room, signal) {
  const element = h('div', { class: 'commentary', role: 'status' });
  /** @type {number[][]} */
  let curve = [];
  /** @type {import('../table/moves.js').Turn | undefined} its point of the curve comes just after it */
  let awaitingChances;
  let turnsLeft = 0;
  let { games } = room.view.table;

  /** @param {Moment} moment */
  function say(moment) {
    element.replaceChildren(h('p', null, sentence(room.view.table, moment)));
    turnsLeft = ROUNDS_SHOWN * room.view.table.size;
  }

  room.watch(({ table, game }, events) => {
    if (!game) return;
    if (table.games !== games) [games, curve, turnsLeft] = [table.games, [], 0];
    for (const event of events) {
      if (event.type === 'notice' && event.kind === 'taken_back') turnsLeft = 0;
      if (!isTurn(event)) continue;
      turnsLeft--;
      const moment = momentOnBoard(event, game.pegs, curve);
      awaitingChances = moment ? undefined : event;
      if (moment) say(moment);
    }
    if (turnsLeft <= 0) element.replaceChildren();
  }, signal);

  return {
    element,

    /** @param {number[][]} latest @param {boolean} grew */
    onCurve(latest, grew) {
      curve = latest;
      const moment = grew && awaitingChances && momentInChances(room.view.table, awaitingChances, curve);
      awaitingChances = undefined;
      if (moment) say(moment);
    },
  };
}
