/** Follows a game, and keeps the line of commentary that stands at each moment. */
import { isTurn, rewind } from '../../game/board/moves.js';
import { moverName } from '../../game/words/words.js';
import { needTexts } from '../../lib/i18n.js';
import { playerName, teamName } from '../../lib/players.js';
import { leaderIn, momentInChances, momentOnBoard } from './moments.js';

/** @import { Event, TableView, View } from '../../protocol.js' */
/** @import { Moment } from './moments.js' */
/** @typedef {{key: string, names: Record<string, string>}} Line a text, and what fills it */

needTexts('watch');

/** How many rounds of turns a line stays for. */
const ROUNDS_SHOWN = 2;

/** @param {TableView} table @param {Moment} moment @returns {Line} */
const lineFor = (table, moment) => ({
  key: `comment.${moment.kind}`,
  names: {
    name: 'turn' in moment ? moverName(table, moment.turn) : 'seat' in moment ? playerName(table, moment.seat) : '',
    victim: 'victim' in moment ? playerName(table, moment.victim) : '',
    team: 'team' in moment ? teamName(table, moment.team) : '',
    chance: 'chance' in moment ? String(moment.chance) : '',
  },
});

/** @param {TableView} table as it is at first @param {(line?: Line) => void} show with no line, it takes the last away */
export function followCalls(table, show) {
  /** @type {number[][]} */
  let curve = [];
  /** @type {import('../../game/board/moves.js').Turn | undefined} its point of the curve comes just after it */
  let awaitingChances;
  /** @type {number | undefined} the team that the line says is in the lead */
  let calledLeader;
  let turnsLeft = 0;

  /** @param {Moment} [moment] */
  function call(moment) {
    calledLeader = moment && 'team' in moment && moment.kind.endsWith('lead') ? moment.team : undefined;
    turnsLeft = moment ? ROUNDS_SHOWN * table.size : 0;
    show(moment && lineFor(table, moment));
  }

  return {
    /** @param {View} view @param {Event[]} events */
    onView({ table: latest, game }, events) {
      if (!game) return;
      if (latest.games !== table.games) [curve, turnsLeft] = [[], 0];
      if (events.some((event) => event.type === 'notice' && event.kind === 'taken_back')) turnsLeft = 0;
      if (game.phase === 'over' && game.winner === undefined) turnsLeft = 0;
      table = latest;
      const turns = events.filter(isTurn);
      turns.forEach((turn, i) => {
        turnsLeft--;
        const moment = momentOnBoard(turn, rewind(game.pegs, turns.slice(i + 1)), curve);
        awaitingChances = moment ? undefined : turn;
        if (moment) call(moment);
      });
      if (turnsLeft <= 0) call();
    },

    /** @param {number[][]} latest @param {boolean} grew its last point is new, and follows the latest turn */
    onCurve(latest, grew) {
      curve = latest;
      const moment = grew && awaitingChances && momentInChances(table, awaitingChances, curve);
      awaitingChances = undefined;
      if (moment) call(moment);
      else if (calledLeader !== undefined && leaderIn(curve.at(-1) ?? []) !== calledLeader) call();
    },
  };
}
