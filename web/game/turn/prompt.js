/** The two lines that say whose turn it is and what to do next. */
import { needTexts, t } from '../../lib/i18n.js';
import { playerName, playsAlone } from '../../lib/players.js';
import { isOffline } from '../board/plates.js';
import { cardHelp, cardName, wordingNow } from '../cards/card-text.js';
import { colourName, movesText, sideOf, stepText, sufferedText } from '../words/words.js';
import { chosenMoves, isSwap, overshootsOf, stepOf } from './choice.js';
import { isMyTurn, mayDiscard } from './turn.js';

/** @import { Choice, Option } from './choice.js' */
/** @import { Play } from '../board/moves.js' */
/** @import { Playing } from '../types.js' */
/** @import { TurnState } from './turn.js' */

needTexts('game');

/**
 * @typedef {object} Prompt
 * @property {string} title
 * @property {string} [suffered] the hits on the player's pegs since their last turn
 * @property {string} [detail] with neither this nor `suffered`, the last move shows
 * @property {boolean} [warning]
 */

/** @param {Playing} view */
function waiting({ table, game }) {
  if (game.phase === 'over') return t(game.winner === undefined ? 'status.ended' : 'status.over');
  if (table.paused) return t('status.paused');
  const title = t(game.phase === 'cut' ? 'status.cutting' : 'status.turn', { name: playerName(table, game.turn) });
  return [title, isOffline(table, game.turn) && t('status.offline'), helping(table, game.turn, game.moving)]
    .filter(Boolean)
    .join(' · ');
}

/** @param {Playing['table']} table @param {number} seat @param {number[]} moving */
function helping(table, seat, moving) {
  if (moving.every((other) => other === seat)) return '';
  return t('status.moving', { names: moving.map((other) => playerName(table, other)).join(', ') });
}

/** @param {Playing} view @param {boolean} named @returns {Prompt} */
function chooseCard(view, named) {
  const { table, game } = view;
  const yours = named ? t('status.named_turn', { name: table.seats[game.turn].name }) : t('status.your_turn');
  const turn = view.you?.other_hands.length ? `${yours} (${colourName(table, game.turn)})` : yours;
  if (game.phase === 'cut') return { title: turn, detail: t('ask.cut') };
  const playable = view.you?.cards.filter(({ can }) => can.some((use) => use !== 'discard')) ?? [];
  const whose = helping(table, game.turn, game.moving);
  if (!mayDiscard(view)) return { title: t('ask.card', { turn }), detail: whose || undefined };
  const way = playable.some(({ card }) => card !== 'JOKER') ? 'or_mercy' : playable.length > 0 ? 'or_joker' : 'forced';
  return { title: t(`ask.discard.${way}`, { turn }), detail: `${t(`ask.discard.${way}.why`)} ${whose}` };
}

/** @param {Choice} choice */
function question({ options, taken }) {
  const open = options.filter(({ depth }) => depth > taken.length - 1);
  const isSecondPeg = taken.length === 2 && taken[1].kind === 'distance';
  const distances = open.filter(({ kind }) => kind === 'distance');
  if (distances.length > 0 && distances.length < open.length)
    return t(distances[0].actions[0].effects?.[0].kind === 'come_out' ? 'ask.target.or_out' : 'ask.distance');
  if (!isSecondPeg && open.some(({ kind }) => kind === 'owner')) return t('ask.owner');
  if (open.some(({ kind }) => kind === 'way')) return t('ask.way');
  const kinds = new Set(
    open.flatMap(({ kind, actions }) => (kind === 'target' ? actions.map(({ effects }) => effects?.[0].kind) : [])),
  );
  if (kinds.size > 0) return t(kinds.size > 1 ? 'ask.target.either' : kinds.has('swap') ? 'ask.swap' : 'ask.target');
  if (isSecondPeg) {
    const [by, other] = new Set(
      open.flatMap(({ actions }) => actions.map((action) => /** @type {Play} */ (action).by[1])),
    );
    return t('ask.second_peg', { step: other ? t('move.either_way', { count: Math.abs(by) }) : stepText({ by }) });
  }
  return t(taken.length === 0 ? 'ask.peg' : 'ask.distance');
}

/** A walk that was proposed, not picked, comes with a word on the other ways. @param {Play} play @param {Option[]} options */
function confirmation({ steps, by }, options) {
  const others = steps.length === 1 && by[0] !== 0 ? options.filter(({ depth }) => depth > 0) : [];
  const targets = others.filter(({ kind }) => kind !== 'distance');
  if (targets.length > 0) return t(targets.every(isSwap) ? 'ask.confirm.or_swap' : 'ask.confirm.or_jump');
  if (others.some(({ actions }) => actions.some((action) => action.kind === 'play' && action.steps.length > 1)))
    return t('ask.confirm.or_split');
  return t(others.length > 0 ? 'ask.confirm.or_other' : 'ask.confirm');
}

/**
 * Adds a word on the numbers that a split leaves out, if it does.
 * @param {string} advice
 * @param {Option[]} options
 * @param {number} count the card's
 */
function withGapsExplained(advice, options, count) {
  const parts = options.filter(({ kind, depth }) => kind === 'distance' && depth === 1);
  const splits = parts.some(({ actions }) => actions.some((action) => action.kind === 'play' && action.steps[1]));
  const offered = new Set(parts.map((part) => Math.abs(stepOf(part).by)).filter(Boolean));
  return splits && offered.size < count ? `${advice} ${t('ask.gaps')}` : advice;
}

/** What the rings round a joker's targets mean. @param {Playing} view @param {Option[]} options */
function ringsText(view, options) {
  const hits = options.flatMap(({ actions }) =>
    actions.flatMap(({ effects = [] }) => (effects[0]?.kind === 'joker' ? effects[1] : [])),
  );
  const isHarsh = hits.some(({ peg, kind }) => kind === 'sent_to_start' && sideOf(view, peg) === 'teammate');
  if (playsAlone(view.table) || (isHarsh && hits.every(({ kind }) => kind === 'sent_to_start')))
    return t('ask.target.alone');
  if (isHarsh) return t('ask.target.plain');
  return t(hits.some(({ kind }) => kind === 'bounced') ? 'ask.target.bounce' : 'ask.target.sides');
}

/**
 * @param {Playing} view
 * @param {TurnState} turn
 * @param {boolean} [shared] several people play on this device
 * @returns {Prompt}
 */
export function promptFor(view, turn, shared = false) {
  const { table, game, you } = view;
  const { sending, failure, hinted, reason } = turn.state();
  const card = turn.card();
  if (sending) return { title: t('status.sending') };
  const idle = isMyTurn(view) ? chooseCard(view, shared) : { title: waiting(view) };
  if (failure) return { ...idle, detail: failure, warning: true };
  if (!card || !you) return { ...idle, suffered: isMyTurn(view) ? sufferedText(view) : '' };
  const wording = wordingNow(view, card);
  const help = cardHelp(wording);
  if (!isMyTurn(view) || game.phase === 'cut') return { ...idle, detail: help };

  const choice = turn.choice();
  const { action, options } = choice;
  const { count } = wording;
  const refusal = you.unplayable?.find((entry) => entry.card === card);
  const why = refusal && t(`reason.${refusal.reason}`);
  const hint = hinted && (reason ? t('ask.hint_because', { reason }) : t('ask.hint'));
  if (action?.kind === 'discard')
    return { title: t('ask.confirm_discard', { card: cardName(card) }), detail: hint || why || t('ask.draws') };
  if (action?.kind === 'play') {
    const title = movesText(table, game.turn, chosenMoves(choice, game.pegs));
    const advice = hint || confirmation(action, options);
    if (action.overshoots) return { title, detail: `${t('ask.overshoot')} ${advice}`, warning: true };
    return { title, detail: hinted ? advice : withGapsExplained(advice, options, count) };
  }
  if (choice.folded) return { title: t('ask.wait'), detail: help };
  if (options.length === 0) return { title: t('ask.unplayable'), detail: why ?? help, warning: true };
  if (overshootsOf(choice).length > 0) return { title: question(choice), detail: t('ask.overshoot'), warning: true };
  if (options.every(({ kind }) => kind === 'distance'))
    return { title: question(choice), detail: withGapsExplained(t('ask.number'), options, count) };
  const aimsJoker =
    choice.taken.length === 1 &&
    options.some(({ actions }) => actions.some(({ effects }) => effects?.[0].kind === 'joker'));
  if (!aimsJoker) return { title: question(choice), detail: help };
  return { title: question(choice), detail: ringsText(view, options) };
}
