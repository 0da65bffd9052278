/** The lessons of the guided game, and the turns that each one fits. */
import { hasText, needTexts, t } from '../../lib/i18n.js';
import { partnersText } from '../../lib/players.js';
import { isStruck, plannedMoves } from '../board/moves.js';
import { cardHelp, cardName, usesNow, wordingNow } from '../cards/card-text.js';
import { guideText } from '../words/guide.js';
import { colourName } from '../words/words.js';
import { mayDiscard } from './turn.js';

/** @import { Playing } from '../types.js' */
/** @typedef {{id: string, title: string, text: string}} Lesson */

needTexts('guide');

/**
 * The use that each kind of card's lesson is about; it is taught only when that use is legal. A card that only goes
 * ahead is explained by its caption.
 * @type {Record<string, import('../../protocol.js').CardUse>}
 */
const TAUGHT_USES = {
  out: 'come_out',
  mercy: 'come_out',
  back: 'walk',
  split: 'split',
  may_split: 'split',
  must_split: 'split',
  swap: 'swap',
  joker: 'joker',
};

/** @param {Playing} view @param {string} card @returns {Lesson[]} */
function cardLesson(view, card) {
  const wording = wordingNow(view, card);
  const { kind, count } = wording;
  const uses = usesNow(view, card).filter((use) => use !== 'discard');
  // Another sheet may give the same rank other powers, so its lesson goes by those.
  if (wording.powers)
    return uses.length > 0
      ? [{ id: JSON.stringify(wording.powers), title: cardName(card), text: cardHelp(wording) }]
      : [];
  if (!uses.some((use) => use === TAUGHT_USES[kind])) return [];
  const text = hasText(`coach.card.${kind}`) ? t(`coach.card.${kind}`, { count }) : cardHelp(wording);
  return [{ id: kind, title: cardName(card), text }];
}

/** The lessons that fit this turn, in the order to teach them. @param {Playing} view @returns {Lesson[]} */
export function lessonsFor(view) {
  const { table, game, you } = view;
  const plays = you?.legal.filter((action) => action.kind === 'play') ?? [];
  const mayHit = plays.some((play) => plannedMoves(play, game.pegs).some(isStruck));
  const isNearHome = plays.some(({ steps, overshoots }) => overshoots || steps.some(({ to }) => to[0] === 'H'));
  const isHelping = game.moving.some((seat) => seat !== game.turn);
  const [colour, withWhom] = [colourName(table, game.turn), partnersText(table, game.turn)];
  const partners = withWhom && t('guide.partners', { withWhom });
  /** @param {string} id @param {boolean} fits @param {string} text */
  const lesson = (id, fits, text) => (fits ? [{ id, title: t(`coach.${id}.title`), text }] : []);
  /** @param {Parameters<typeof guideText>[1]} id @param {boolean} fits */
  const topic = (id, fits) => lesson(id, fits, guideText(table, id));
  return [
    ...topic('goal', true),
    ...lesson('turn', plays.length > 0, [t('guide.turn', { colour }), partners].join(' ').trim()),
    ...topic('discard', mayDiscard(view)),
    ...(you?.hand ?? []).flatMap((card) => cardLesson(view, card)),
    ...topic('hit', mayHit),
    ...topic('home', isNearHome),
    ...topic('partner', isHelping),
  ];
}
