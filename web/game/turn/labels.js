/** What a screen reader says of a peg, or of a peg's owner, that can be picked. */
import { needTexts, t } from '../../lib/i18n.js';
import { playerName } from '../../lib/players.js';
import { ownerOf } from '../board/geometry.js';
import { plannedMoves } from '../board/moves.js';
import { movesText, pegText, relationOf, whoIsText } from '../words/words.js';
import { answersFor, proposal } from './choice.js';

/** @import { Option } from './choice.js' */
/** @import { Playing } from '../types.js' */

needTexts('game', 'moves');

/** Whether an option is a peg to land on or swap with, or the owner of such pegs. @param {Option} option */
export const isTarget = ({ actions, depth }) => answersFor(actions[0])[Math.ceil(depth)].kind === 'target';

/** Where the peg is, and the move that picking it proposes. @param {Playing} view @param {Option} option */
export function pegLabel(view, option) {
  const { table, game } = view;
  const action = proposal(option);
  const play = action?.kind === 'play' ? action : undefined;
  return [
    `${pegText(table, option.peg, game.pegs[option.peg])}.`,
    (isTarget(option) || relationOf(view, option.peg) === 'opponent') && whoIsText(view, option.peg),
    play && `${movesText(table, game.turn, plannedMoves(play, game.pegs))}.`,
    play?.overshoots && t('ask.overshoot'),
  ]
    .filter(Boolean)
    .join(' ');
}

/** An answer to "Whose peg?". @param {Playing} view @param {Option} option */
export const ownerLabel = (view, { peg }) =>
  t(`owner.${relationOf(view, peg)}`, { name: playerName(view.table, ownerOf(peg)) });
