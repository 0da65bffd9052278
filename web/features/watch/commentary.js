/** A line on each big moment. It tells of the chances, so it is for spectators only. */
import { isTurn } from '../../game/board/moves.js';
import { h } from '../../lib/dom.js';
import { needTexts } from '../../lib/i18n.js';
import { dropMentions, lostNames } from '../../lib/lost-names.js';
import { playerName, teamName } from '../../lib/players.js';
import { needStyles } from '../../lib/styles.js';
import { withNames } from '../../lib/widgets.js';
import { momentInChances, momentOnBoard } from './moments.js';

/** @import { Event, TableView, View } from '../../protocol.js' */
/** @import { Moment } from './moments.js' */

needStyles(import.meta.url, 'spectator.css', 'television.css');
needTexts('watch');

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

/** @param {TableView} table as it is at first */
export function createCommentary(table) {
  const element = h('div', { class: 'commentary', role: 'status' });
  /** @type {number[][]} */
  let curve = [];
  /** @type {import('../../game/board/moves.js').Turn | undefined} its point of the curve comes just after it */
  let awaitingChances;
  let turnsLeft = 0;
  const lost = lostNames();

  /** @param {Moment} moment */
  function say(moment) {
    element.replaceChildren(h('p', null, sentence(table, moment)));
    turnsLeft = ROUNDS_SHOWN * table.size;
  }

  return {
    element,

    /** @param {View} view @param {Event[]} events */
    onView(view, events) {
      const { table: latest, game } = view;
      dropMentions(element, lost(view));
      if (!game) return;
      if (latest.games !== table.games) [curve, turnsLeft] = [[], 0];
      table = latest;
      for (const event of events) {
        if (event.type === 'notice' && event.kind === 'taken_back') turnsLeft = 0;
        if (!isTurn(event)) continue;
        turnsLeft--;
        const moment = momentOnBoard(event, game.pegs, curve);
        awaitingChances = moment ? undefined : event;
        if (moment) say(moment);
      }
      if (turnsLeft <= 0) element.replaceChildren();
    },

    /** @param {number[][]} latest @param {boolean} grew its last point is new, and follows the latest turn */
    onCurve(latest, grew) {
      curve = latest;
      const moment = grew && awaitingChances && momentInChances(table, awaitingChances, curve);
      awaitingChances = undefined;
      if (moment) say(moment);
    },
  };
}
