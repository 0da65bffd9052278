/** The basics of the game, worded to be true under a table's house rules. The tips and the rules card share them. */
import { needTexts, t } from '../../lib/i18n.js';

/** @import { TableView } from '../../protocol.js' */

needTexts('guide');

export const TOPICS = /** @type {const} */ (['goal', 'discard', 'hit', 'home', 'partner']);

/**
 * Empty if the topic has no place at this table.
 * @param {Pick<TableView, 'rules' | 'size'>} table
 * @param {(typeof TOPICS)[number]} topic
 */
export function guideText({ rules, size }, topic) {
  const alone = rules.teams === size;
  const sentences = {
    goal: [t(alone ? 'guide.goal.alone' : 'guide.goal')],
    discard: [
      t(rules.joker === 'forced' ? 'guide.discard.joker_too' : 'guide.discard'),
      rules.mercy && t('guide.discard.mercy', { count: rules.mercy }),
    ],
    hit: [
      t(alone ? 'guide.hit.alone' : 'guide.hit'),
      !alone && rules.partner_on_in_spot === 'bounces' && t('guide.hit.bounce'),
      t('guide.hit.own'),
    ],
    home: [t('guide.home')],
    partner: [!alone && t(rules.team_pegs ? 'guide.partner.always' : 'guide.partner')],
  };
  return sentences[topic].filter(Boolean).join(' ');
}
