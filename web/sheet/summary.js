import { h } from '../lib/dom.js';
import { needTexts, t } from '../lib/i18n.js';

needTexts('sheet');

/** What a closed row of the editor shows. @param {string} title @param {string} answer @param {boolean} isChanged */
export const summary = (title, answer, isChanged) =>
  h('span', null, title, ' ', isChanged && h('em', null, t('sheet.changed')), ' ', h('small', null, answer));
