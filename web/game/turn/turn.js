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

/** @param {Action | LegalAction} action */
const spelling = (action) =>
  action.kind === 'cut'
    ? ''
    : [action.card, ...(action.kind === 'play' ? action.steps.flatMap(({ peg, to }) => [peg, to]) : [])].join();

/** @param {Playing} view @param {string | undefined} card */
const actionsOf = (view, card) => (view.you?.legal ?? []).filter((action) => 'card' in action && action.card === card);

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
  const choice = () => narrow(actionsOf(view, card()), state.picks);

  /** @param {typeof state} next */
  function set(next) {
    state = next;
    onChange();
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
      const { action, advice } = await send({ type: 'hint' });
      const words = advice && (await inWords(advice, view));
      const legal = action && view.you?.legal.find((other) => spelling(other) === spelling(action));
      if (state !== before || !legal || legal.kind === 'cut') return;
      set({ index: view.you?.hand.indexOf(legal.card), picks: answersFor(legal), hinted: true, ...words });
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
      if (!sameTurn || !sameHand) state = fresh();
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
