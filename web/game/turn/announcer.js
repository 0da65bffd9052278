/** Tells a screen reader what happens at the table, with the places that sighted players see on the board. */
import { h } from '../../lib/dom.js';
import { needTexts, t } from '../../lib/i18n.js';
import { playerName } from '../../lib/players.js';
import { ownerOf } from '../board/geometry.js';
import { isTurn, movesOf } from '../board/moves.js';
import { cardName } from '../cards/card-text.js';
import { eventText, pegText, placeText, sideOf } from '../words/words.js';
import { chosenMoves } from './choice.js';

/** @import { Event, TableView } from '../../protocol.js' */
/** @import { Move } from '../board/moves.js' */
/** @import { Prompt } from './prompt.js' */
/** @import { TurnState } from './turn.js' */
/** @import { Playing } from '../types.js' */

needTexts('moves');

const LINES_KEPT = 12;

/** Which peg goes where, for each step. @param {TableView} table @param {Move[]} moves */
const routes = (table, moves) =>
  moves
    .filter(({ hit }) => !hit)
    .map(({ peg, from, to }) => t('say.route', { peg: pegText(table, peg, from), place: placeText(table, to) }));

/** Whose side each peg that is landed on or swapped with is on. @param {Playing} view @param {Move[]} moves */
const targets = (view, moves) =>
  moves.flatMap(({ target, kind }) =>
    target === undefined || kind === 'swapped'
      ? []
      : t(`say.${sideOf(view, target)}`, { name: playerName(view.table, ownerOf(target)) }),
  );

export function createAnnouncer() {
  const element = h('div', { class: 'visually-hidden spoken', role: 'log' });
  /** @type {number | undefined} */
  let listener;

  /** @param {(string | false | undefined)[]} sentences @param {boolean} [personal] it may tell of the listener's cards */
  function say(sentences, personal = false) {
    const text = sentences.filter(Boolean).join(' ');
    if (!text || text === element.lastChild?.textContent) return;
    element.append(h('p', { 'data-personal': personal }, text));
    if (element.children.length > LINES_KEPT) element.firstChild?.remove();
  }

  return {
    element,

    /** What was said to one person goes when their cards do. @param {number | undefined} member whose cards show */
    speakTo(member) {
      if (member !== listener) for (const line of element.querySelectorAll('[data-personal]')) line.remove();
      listener = member;
    },

    /** @param {TableView} table @param {Event[]} events */
    events(table, events) {
      for (const event of events) say([eventText(table, event), ...routes(table, isTurn(event) ? movesOf(event) : [])]);
    },

    /** @param {Playing} view @param {TurnState} turn @param {Prompt} prompt */
    prompt(view, turn, { title, suffered, detail }) {
      const { sending, hinted } = turn.state();
      const card = turn.card();
      if (sending) return;
      const moves = chosenMoves(turn.choice(), view.game.pegs);
      const named = hinted && card && `${cardName(card)}:`;
      const sentence = /[.?!…]$/.test(title) ? title : `${title}.`;
      say([named, sentence, ...routes(view.table, moves), ...targets(view, moves), suffered, detail], true);
    },
  };
}
