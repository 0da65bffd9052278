/** The guided game: one short lesson for each thing, when it first turns up. */
import { h, redraw } from '../../lib/dom.js';
import { hasText, needTexts, t } from '../../lib/i18n.js';
import { load, save } from '../../lib/storage.js';
import { isStruck, plannedMoves } from '../board/moves.js';
import { cardHelp, cardName, usesNow, wordingNow } from '../cards/card-text.js';
import { mayDiscard } from './turn.js';

/** @import { Playing } from '../types.js' */

needTexts('guide');
/** @typedef {{id: string, title: string, text: string}} Lesson */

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

/** The lessons that fit this turn, in the order to teach them. @param {Playing} view @returns {Lesson[]} */
function lessonsFor(view) {
  const { game, you } = view;
  const plays = you?.legal.filter((action) => action.kind === 'play') ?? [];
  /** @param {string} id @param {boolean} fits */
  const topic = (id, fits) => (fits ? [{ id, title: t(`coach.${id}.title`), text: t(`guide.${id}`) }] : []);
  const cards = (you?.hand ?? []).flatMap((card) => {
    const wording = wordingNow(view, card);
    const { kind } = wording;
    if (!usesNow(view, card).includes(TAUGHT_USES[kind])) return [];
    const text = hasText(`coach.card.${kind}`) ? t(`coach.card.${kind}`) : cardHelp(wording);
    return [{ id: kind, title: cardName(card), text }];
  });
  return [
    ...topic('goal', true),
    ...topic('turn', true),
    ...topic('discard', mayDiscard(view)),
    ...cards,
    ...topic(
      'hit',
      plays.some((play) => plannedMoves(play, game.pegs).some(isStruck)),
    ),
    ...topic(
      'home',
      plays.some(({ steps, overshoots }) => overshoots || steps.some(({ to }) => to[0] === 'H')),
    ),
    ...topic('partner', !game.moving.includes(game.turn)),
  ];
}

/** @param {() => void} onClose called when the player has put a lesson away */
export function createCoach(onClose) {
  const element = h('div', { class: 'coach', 'aria-live': 'polite' });
  const taught = new Set(load('taught', /** @type {string[]} */ ([])));
  /** @type {Lesson | undefined} */
  let lesson;

  /** @param {string} id */
  function learn(id) {
    save('taught', [...taught.add(id)]);
  }

  /** @param {string} id @param {string} name @param {string} label */
  function button(id, name, label) {
    const onclick = () => {
      learn(id);
      onClose();
    };
    return h('button', { class: `button ${name}`, 'data-key': name.split(' ')[0], onclick }, label);
  }

  /** @param {Lesson} shown */
  const note = ({ id, title, text }) =>
    h(
      'div',
      { class: 'lesson', 'data-lesson': id },
      h('div', null, h('h2', null, title), h('p', null, text)),
      button(id, 'coach-next primary', t('coach.next')),
      button('all', 'coach-stop', t('coach.stop')),
    );

  return {
    element,
    /** @param {Playing} view @param {boolean} free whether the player is on turn and has yet to pick a card */
    show(view, free) {
      // Playing on counts as having read it.
      if (lesson && !free) learn(lesson.id);
      lesson = free && !taught.has('all') ? lessonsFor(view).find(({ id }) => !taught.has(id)) : undefined;
      redraw(element, lesson && note(lesson));
    },
  };
}
