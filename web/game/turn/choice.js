/**
 * Narrows a card's legal actions to one by a few questions: which peg, how far or onto whom, and
 * the same for a split's second peg. Only answers that lead to a legal action are offered, and a
 * question with one answer is not asked.
 */
import { ownerOf } from '../board/geometry.js';
import { firstStep, plannedMoves } from '../board/moves.js';

/** @import { LegalAction } from '../../protocol.js' */
/** @import { Places, Play } from '../board/moves.js' */

/**
 * @typedef {object} Answer
 * @property {string} key
 * @property {number} depth the question that it answers; `owner` comes half a question early
 * @property {'peg' | 'target' | 'distance' | 'owner' | 'way' | 'discard'} kind
 * @property {number} peg
 * @typedef {Answer & {actions: LegalAction[]}} Option
 */

/**
 * @typedef {object} Choice
 * @property {Option[]} options what can be tapped now
 * @property {Option[]} taken the answers so far, those that needed no asking too
 * @property {Option[]} unmarked pegs that have no marker, but answer to a tap on the board
 * @property {LegalAction} [action] what confirming would send
 * @property {LegalAction} [folded] it stands for plays that must be fetched before the next question can be asked
 */

const MOST_MARKERS = 8;
/** The first question that an action which stands for others can't answer for them. */
const FOLDED_AT = { card: 0, peg: 1, step: 2 };

/** The answers that lead to an action. @param {LegalAction} action @returns {Answer[]} */
export function answersFor(action) {
  if (action.kind !== 'play') return [{ key: 'discard', depth: 0, kind: 'discard', peg: -1 }];
  /** @param {number} depth @param {Answer['kind']} kind @param {number} peg */
  const answer = (depth, kind, peg, detail = String(peg)) => ({ key: `${depth}:${kind}:${detail}`, depth, kind, peg });
  const [first] = action.effects ?? [];
  if ((first?.kind === 'joker' || first?.kind === 'swap') && first.target !== undefined)
    return [answer(0, 'peg', first.peg), answer(1, 'target', first.target), answer(2, 'way', first.target, first.kind)];
  // A card's walk can be as long as the first part of its split, so a distance also says how many steps there are.
  return action.steps.flatMap(({ peg, to }, i) => [
    answer(2 * i, 'peg', peg),
    answer(2 * i + 1, 'distance', peg, `${action.by[i]}:${to}:${action.steps.length}`),
  ]);
}

/** @param {Option} option */
export const isPeg = ({ kind }) => kind === 'peg' || kind === 'target';

/** The step that an option stands for. @param {Option} option */
export function stepOf({ actions, depth }) {
  const [play, index] = [/** @type {Play} */ (actions[0]), Math.floor(depth / 2)];
  return { ...play.steps[index], by: play.by[index] };
}

/** Whether a target is picked to swap with, and not to land on. @param {Option} option */
export const isSwap = ({ actions }) => actions.every(({ effects }) => effects?.[0].kind === 'swap');

/** Whether an option's peg goes past its way home, however the move is finished. @param {Option} option */
export const passesHome = ({ actions, peg }) =>
  actions.every((action) => action.kind === 'play' && action.overshoots?.includes(peg));

/** The pegs that the moves settled so far carry past their way home. @param {Choice} choice */
export function overshootsOf({ action, taken: [, first] }) {
  if (action) return action.kind === 'play' ? (action.overshoots ?? []) : [];
  return first && passesHome(first) ? [first.peg] : [];
}

/** The moves that are settled so far: all of them, or the first half of a split. @param {Choice} choice @param {Places} pegs */
export function chosenMoves({ action, taken }, pegs) {
  const play = action ?? (taken[1]?.kind === 'distance' ? taken[1].actions[0] : undefined);
  if (play?.kind !== 'play') return [];
  return action ? plannedMoves(play, pegs) : firstStep(plannedMoves(play, pegs));
}

/** @param {Option[]} options */
function merge(options) {
  /** @type {Map<string, Option>} */
  const byKey = new Map();
  for (const option of options) {
    const same = byKey.get(option.key);
    if (same) same.actions.push(...option.actions);
    else byKey.set(option.key, { ...option, actions: [...option.actions] });
  }
  return [...byKey.values()];
}

/** @param {Option} option @returns {Option} */
const asOwner = (option) => ({
  ...option,
  kind: 'owner',
  depth: option.depth - 0.5,
  key: `${option.depth}:owner:${ownerOf(option.peg)}`,
});

/**
 * The action to propose, so that an ordinary move needs no further tap: the only one, or else the
 * walk that ends with this step, into home rather than past it.
 * @param {Option} option
 */
export function proposal({ actions, depth }) {
  if (actions.length === 1 && !actions[0].more) return actions[0];
  const step = Math.floor(depth / 2);
  const plays = actions.filter((action) => action.kind === 'play');
  const walks = plays.filter(({ steps, by, more }) => !more && steps.length === step + 1 && by[step] !== 0);
  return walks.find(({ steps }) => steps[step].to[0] === 'H') ?? walks[0];
}

/** Replaces the answer to the same question, and drops later ones. @param {Answer[]} picks @param {Answer} answer */
export const withPick = (picks, answer) => [...picks.filter(({ depth }) => depth < answer.depth), answer];

/**
 * @param {LegalAction[]} actions one card's
 * @param {Answer[]} picks
 * @returns {Choice}
 */
export function narrow(actions, picks) {
  const isPicked = (/** @type {Answer} */ { key }) => picks.some((pick) => pick.key === key);
  /** @type {Choice} */
  const choice = { options: [], taken: [], unmarked: [] };
  for (let depth = 0, pool = actions; pool.length > 0; depth++) {
    const folded = pool.find(({ more }) => more && FOLDED_AT[more] <= depth);
    if (folded) return { ...choice, folded };
    const options = merge(
      pool.flatMap((action) =>
        answersFor(action)
          .slice(depth, depth + 1)
          .map((answer) => ({ ...answer, actions: [action] })),
      ),
    );
    if (options.every(({ kind }) => kind === 'way') && options.length < 2) return { ...choice, action: pool[0] };
    const before = choice.taken.at(-1);
    const proposed = before?.kind === 'peg' && proposal(before);
    const taken =
      options.find(isPicked) ??
      options.find((option) => options.length === 1 || (proposed && option.actions.includes(proposed)));
    if (options.length > 1) {
      const { shown, unmarked } = thinOut(options, isPicked);
      // While only a distance is asked, a tap on another peg still changes to it.
      const rivals =
        before?.kind === 'peg' && !options.some(isPeg)
          ? choice.options.filter((option) => isPeg(option) && option.depth === before.depth)
          : [];
      Object.assign(choice, { options: shown, unmarked: [...unmarked, ...rivals] });
    }
    if (!taken) break;
    choice.taken.push(taken);
    pool = taken.actions;
  }
  return choice;
}

/** @param {Option[]} options @param {(answer: Answer) => boolean} isPicked */
function thinOut(options, isPicked) {
  const pegs = options.filter(isPeg);
  if (pegs.length <= MOST_MARKERS) return { shown: options, unmarked: [] };
  const others = options.filter((option) => !isPeg(option));
  const lead = pegs.find(isPicked) ?? pegs.find((peg) => isPicked(asOwner(peg)));
  if (!lead) return { shown: [...others, ...merge(pegs.map(asOwner))], unmarked: pegs };
  return { shown: [...others, ...pegs.filter(({ peg }) => ownerOf(peg) === ownerOf(lead.peg))], unmarked: [] };
}
