/** What the player has chosen so far this turn, and the sending of it. */
import { errorText } from '../../lib/errors.js';
import { loaded } from '../../lib/loading.js';
import { answersFor, narrow, withPick } from './choice.js';

/** @import { Action, LegalAction } from '../../protocol.js' */
/** @import { Answer } from './choice.js' */
/** @import { Playing, Send } from '../types.js' */
/** @typedef {ReturnType<typeof createTurn>} TurnState */

/** An action without the notes on how to draw it. @param {Action | LegalAction} action @returns {Action} */
const bare = (action) => (action.kind === 'play' ? { kind: 'play', card: action.card, steps: action.steps } : action);

/** What an action has in common with all the plays that it stands for. @param {LegalAction} action */
function beginningOf(action) {
  const { card, steps, more } = /** @type {import('../board/moves.js').Play} */ (action);
  return { card, ...(more !== 'card' && { peg: steps[0].peg }), ...(more === 'step' && { to: steps[0].to }) };
}

/** @param {LegalAction} action @param {ReturnType<typeof beginningOf>} beginning */
const beginsWith = (action, { card, peg, to }) =>
  action.kind === 'play' &&
  action.card === card &&
  (peg ?? action.steps[0].peg) === action.steps[0].peg &&
  (to ?? action.steps[0].to) === action.steps[0].to;

/** @param {Playing} view */
export const isMyTurn = (view) => Boolean(view.you?.legal.length);

/** @param {Playing} view */
export const mayDiscard = (view) => Boolean(view.you?.legal.some(({ kind }) => kind === 'discard'));

/**
 * A hint is still worth showing if its words don't load.
 * @param {import('../../protocol.js').Advice} advice
 * @param {Playing} view
 */
const inWords = (advice, { table, game, you }) =>
  loaded(import('../words/reasons.js'))
    .then(({ adviceText, pegsIn }) => ({
      reason: adviceText(advice, { table, seat: game.turn, yours: you?.seats ?? [] }),
      marked: pegsIn(advice.does, advice.why),
    }))
    .catch(() => undefined);

/** @param {Playing} view @param {Send} send @param {() => void} onChange */
export function createTurn(view, send, onChange) {
  /** @returns {{index?: number, picks: Answer[], hinted?: boolean, reason?: string, marked?: number[], sending?: boolean, failure?: string}} */
  const fresh = () => ({ picks: [] });
  let state = fresh();
  const card = () => view.you?.hand[state.index ?? -1];
  /** @type {LegalAction[] | undefined} the turn's actions, once some that were left out have been fetched */
  let unfolded;
  let isFetching = false;
  const legal = () => unfolded ?? view.you?.legal ?? [];
  const choice = () =>
    narrow(
      legal().filter((action) => 'card' in action && action.card === card()),
      state.picks,
    );

  /** @param {typeof state} next */
  function set(next) {
    state = next;
    onChange();
    void unfold();
  }

  /** Fetches the plays that the next question needs. */
  async function unfold() {
    const [{ folded }, { turn_id }] = [choice(), view.game];
    if (!folded || isFetching) return;
    const beginning = beginningOf(folded);
    isFetching = true;
    const answer = await send({ type: 'list_plays', turn_id, ...beginning }).catch(errorText);
    isFetching = false;
    if (turn_id !== view.game.turn_id || !isMyTurn(view)) return unfold();
    if (typeof answer === 'string') return set({ ...fresh(), failure: answer });
    unfolded = [...legal().filter((action) => !beginsWith(action, beginning)), ...(answer.legal ?? [])];
    set(state);
  }

  /** @param {Action | LegalAction | undefined} action */
  async function act(action) {
    if (!action || state.sending) return;
    const sent = { ...state, sending: true };
    set(sent);
    const failure = await send({ type: 'act', turn_id: view.game.turn_id, action: bare(action) }).then(
      () => undefined,
      errorText,
    );
    // After a success the next view ends the turn, and until then nothing more may be sent.
    if (failure && state === sent) set({ ...fresh(), failure });
  }

  async function hint() {
    const before = state;
    try {
      const { legal: [hinted] = [], advice } = await send({ type: 'hint' });
      const words = advice && (await inWords(advice, view));
      if (state !== before || !hinted || hinted.kind === 'cut') return;
      set({ index: view.you?.hand.indexOf(hinted.card), picks: answersFor(hinted), hinted: true, ...words });
    } catch (error) {
      if (state === before) set({ ...state, failure: errorText(error) });
    }
  }

  return {
    state: () => state,
    card,
    choice,
    act,
    hint,
    confirm: () => act(choice().action),

    /** @param {Playing} next */
    follow(next) {
      const sameTurn = next.game.turn_id === view.game.turn_id && isMyTurn(next) === isMyTurn(view);
      const sameHand = next.you?.seat === view.you?.seat && next.you?.hand.join() === view.you?.hand.join();
      if (!sameTurn || !sameHand) [state, unfolded] = [fresh(), undefined];
      view = next;
    },

    /** Puts the card back, unless its move is on its way. */
    clear() {
      if (!state.sending && state.index !== undefined) set(fresh());
    },

    /** A second tap puts the card back. @param {number} index */
    pickCard(index) {
      if (!state.sending) set(index === state.index ? fresh() : { index, picks: [] });
    },

    /** @param {Answer} answer */
    pick(answer) {
      if (!state.sending) set({ index: state.index, picks: withPick(state.picks, answer) });
    },

    back() {
      if (state.sending) return;
      set(state.picks.length === 0 || state.hinted ? fresh() : { index: state.index, picks: state.picks.slice(0, -1) });
    },
  };
}
