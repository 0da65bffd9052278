/** Tells a screen reader what happens at the table, with the places that sighted players see on the board. */
import { h } from '../../lib/dom.js';
import { needTexts, t } from '../../lib/i18n.js';
import { isTurn, movesOf } from '../board/moves.js';
import { cardName } from '../cards/card-text.js';
import { eventText, pegText, placeText, tableAtEvent, whoIsText } from '../words/words.js';
import { chosenMoves } from './choice.js';

/** @import { Event, TableView } from '../../protocol.js' */
/** @import { Move } from '../board/moves.js' */
/** @import { Prompt } from './prompt.js' */
/** @import { TurnState } from './turn.js' */
/** @import { Playing } from '../types.js' */

needTexts('moves');

const LINES_KEPT = 12;

/** @param {(string | false | undefined)[]} sentences */
const joined = (sentences) => sentences.filter(Boolean).join(' ');

/** Where each peg that is played begins, and where it ends after any bounce or hit. @param {TableView} table @param {Move[]} moves */
function routes(table, moves) {
  const played = new Set(moves.filter(({ hit }) => !hit).map(({ peg }) => peg));
  return [...played].map((peg) => {
    const legs = moves.filter((move) => move.peg === peg);
    const [{ from }, { to }] = [legs[0], legs[legs.length - 1]];
    return t(from === to ? 'say.stays' : 'say.route', { peg: pegText(table, peg, from), place: placeText(table, to) });
  });
}

/** Whose side each peg that is landed on or swapped with is on. @param {Playing} view @param {Move[]} moves */
const targets = (view, moves) =>
  new Set(
    moves.flatMap(({ target, kind }) => (target === undefined || kind === 'swapped' ? [] : whoIsText(view, target))),
  );

/** What everyone hears of an event. @param {TableView} table @param {Event} event */
export const spokenEvent = (table, event) =>
  joined([eventText(table, event), ...routes(table, isTurn(event) ? movesOf(event) : [])]);

/** What the player hears of their choice so far. @param {Playing} view @param {TurnState} turn @param {Prompt} prompt */
export function spokenPrompt(view, turn, { title, suffered, detail }) {
  const card = turn.card();
  const moves = chosenMoves(turn.choice(), view.game.pegs);
  const named = turn.state().hinted && card && `${cardName(card)}:`;
  const sentence = /[.?!…]$/.test(title) ? title : `${title}.`;
  return joined([named, sentence, ...routes(view.table, moves), ...targets(view, moves), suffered, detail]);
}

export function createAnnouncer() {
  const element = h('div', { class: 'visually-hidden spoken', role: 'log' });
  /** @type {number | undefined} */
  let listener;

  /** @param {string} text @param {boolean} [personal] it may tell of the listener's cards */
  function say(text, personal = false) {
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
      for (const event of events) say(spokenEvent(table, event));
    },

    /** @param {Playing} view @param {Event[]} events of its log */
    recap(view, events) {
      for (const event of events) say(spokenEvent(tableAtEvent(view, event), event));
    },

    /** @param {Playing} view @param {TurnState} turn @param {Prompt} prompt */
    prompt(view, turn, prompt) {
      if (!turn.state().sending) say(spokenPrompt(view, turn, prompt), true);
    },
  };
}
