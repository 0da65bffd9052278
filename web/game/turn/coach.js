/** The guided game: one short lesson for each thing, when it first turns up, for those who want that. */
import { h, redraw } from '../../lib/dom.js';
import { needTexts, t } from '../../lib/i18n.js';
import { save } from '../../lib/storage.js';
import { needStyles } from '../../lib/styles.js';
import { areTipsOn, lessonsTaught, mayOfferTips, saveTips } from '../../lib/tips.js';
import { lessonsFor } from './lessons.js';

/** @import { Playing } from '../types.js' */
/** @import { Lesson } from './lessons.js' */

needStyles(import.meta.url, 'coach.css');
needTexts('guide');

/** @param {string} id */
const learn = (id) => save('taught', [...new Set([...lessonsTaught(), id])]);

/** @param {() => void} onClose called when the player has put a lesson or the offer away */
export function createCoach(onClose) {
  const element = h('div', { class: 'coach', 'aria-live': 'polite' });
  /** @type {Lesson | undefined} */
  let lesson;
  /** @type {number | undefined} the turn for which the offer of tips stands */
  let offeredOn;

  /** @param {string} classes the first is also its key @param {string} label @param {() => void} effect */
  function button(classes, label, effect) {
    const onclick = () => {
      offeredOn = undefined;
      effect();
      onClose();
    };
    return h('button', { class: `button ${classes}`, 'data-key': classes.split(' ')[0], onclick }, label);
  }

  /** @param {Lesson} shown */
  const note = ({ id, title, text }) =>
    h(
      'div',
      { class: 'lesson', 'data-lesson': id },
      h('div', null, h('h2', null, title), h('p', null, text)),
      button('coach-next primary', t('coach.next'), () => learn(id)),
      button('coach-stop quiet', t('coach.stop'), () => saveTips(false)),
    );

  const offer = () =>
    h(
      'div',
      { class: 'lesson offer', role: 'group', 'aria-label': t('coach.offer') },
      h('p', null, t('coach.offer')),
      button('coach-yes', t('coach.yes'), () => saveTips(true)),
      button('coach-no quiet', t('coach.no'), () => saveTips(false)),
    );

  return {
    element,
    /** @param {Playing} view @param {boolean} free whether the player is on turn and has yet to pick a card */
    show(view, free) {
      // Playing on counts as having read it.
      if (lesson && !free) learn(lesson.id);
      if (free && mayOfferTips()) {
        // No answer counts as a no, so that the offer is never made again.
        saveTips(false);
        offeredOn = view.game.turn_id;
      }
      lesson = free && areTipsOn() ? lessonsFor(view).find(({ id }) => !lessonsTaught().includes(id)) : undefined;
      redraw(element, lesson ? note(lesson) : free && offeredOn === view.game.turn_id && offer());
    },
  };
}
