import { listText, needTexts } from './i18n.js';
import { withNames } from './widgets.js';

needTexts('result');

/**
 * Says who ended a game that nobody won, and who was passed over.
 * @param {import('../protocol.js').Ending} ending
 */
export const endingText = ({ by, without }) =>
  withNames(without.length > 0 ? 'ended.without' : 'ended.by', {
    name: by,
    names: listText(without),
  });
