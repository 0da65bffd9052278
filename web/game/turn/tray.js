/** The answers that are no peg: a distance, a way to move, an owner or a discard. They lie by the hand, and never over the board. */
import { h } from '../../lib/dom.js';
import { needTexts, t } from '../../lib/i18n.js';
import { pegIcon, playerName } from '../../lib/players.js';
import { nameText } from '../../lib/widgets.js';
import { ownerOf } from '../board/geometry.js';
import { stepText } from '../words/words.js';
import { passesHome, stepOf } from './choice.js';
import { ownerLabel } from './labels.js';
import { ringOf } from './marks.js';

/** @import { Option } from './choice.js' */
/** @import { Playing } from '../types.js' */

needTexts('game');

/** More than these need a second row on a phone. */
const MOST_NUMBERS_IN_A_ROW = 7;
const MOST_NAMES_IN_A_ROW = 2;

/** @param {Playing} view @param {Option} option */
function ownerChip(view, option) {
  const { table } = view;
  const seat = ownerOf(option.peg);
  const name = playerName(table, seat);
  return {
    attributes: { class: `chip wide ${ringOf(view, option)}`, 'aria-label': ownerLabel(view, option) },
    content: [pegIcon(table.seats[seat].colour), nameText(name)],
  };
}

/** @param {Playing} view @param {Option} option @param {Option[]} distances all that are on offer */
function distanceChip(view, option, distances) {
  const spelt = distances.length <= 2;
  const step = { ...stepOf(option), from: view.game.pegs[option.peg] };
  const count = Math.abs(step.by);
  const entersHome = step.to[0] === 'H' && step.from[0] === 'T';
  const way = passesHome(option) ? 'past' : entersHome ? 'home' : step.by < 0 ? 'back' : '';
  const said = way === 'past' ? t('table.past_home', { step: stepText(step) }) : stepText(step);
  const hasTwin = distances.some(
    (other) => other !== option && stepOf(other).by === step.by && stepOf(other).to === step.to,
  );
  const isWhole = hasTwin && option.actions.every((action) => action.kind === 'play' && action.steps.length === 1);
  const words = isWhole ? t('way.whole', { step: said }) : said;
  const attributes = { class: `chip ${spelt ? 'wide' : ''}`, 'data-count': count, 'data-way': way };
  if (spelt) return { attributes, content: [words] };
  // A label must hold the words that are shown, for those who speak to their device.
  const short = isWhole ? t('way.whole_short') : way && t(`table.${way}_short`);
  return {
    attributes: {
      ...attributes,
      'aria-label': way === 'past' || isWhole ? `${count} ${short}: ${words}` : !way && words,
    },
    content: [count, short && h('small', null, ` ${short}`)],
  };
}

/** @param {Playing} view @param {Option} option @param {Option[]} options all that are on offer */
export function chip(view, option, options) {
  if (option.kind === 'discard') return { attributes: { class: 'chip wide' }, content: [t('table.discard')] };
  if (option.kind === 'owner') return ownerChip(view, option);
  if (option.kind === 'way' || stepOf(option).by === 0) {
    const attributes = { class: 'chip wide', 'data-way': passesHome(option) && 'past' };
    return { attributes, content: [t(`way.${option.actions[0].effects?.[0].kind}`)] };
  }
  return distanceChip(
    view,
    option,
    options.filter(({ kind }) => kind === 'distance'),
  );
}

/** Forward before backward, short before long, and into home before past it. @param {Option} option */
export function trayOrder(option) {
  if (option.kind !== 'distance') return 100 + option.peg;
  const { by, to } = stepOf(option);
  return by < 0 ? 20 - by : by - (to[0] === 'H' ? 0.5 : 0);
}

/** @param {Option[]} chips */
export const needsRows = (chips) =>
  chips.length > MOST_NUMBERS_IN_A_ROW || chips.filter(({ kind }) => kind === 'owner').length > MOST_NAMES_IN_A_ROW;
