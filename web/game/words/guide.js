/** The basics of the game, worded to be true under a table's rules. The tips and the rules card share them. */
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
  const { partner_hit = 'in_spot', partner_on_in_spot: onInSpot } = rules;
  const hit =
    alone || partner_hit === 'start'
      ? 'guide.hit.alone'
      : partner_hit === 'forbidden'
        ? 'guide.hit.forbidden'
        : 'guide.hit';
  const sentences = {
    goal: [t(alone ? 'guide.goal.alone' : 'guide.goal')],
    discard: [
      t(
        rules.jokers === 0
          ? 'guide.discard.no_jokers'
          : rules.joker === 'forced'
            ? 'guide.discard.joker_too'
            : 'guide.discard',
      ),
      rules.mercy && t('guide.discard.mercy', { count: rules.mercy }),
    ],
    hit: [
      t(hit),
      hit === 'guide.hit' && onInSpot === 'bounces' && t('guide.hit.bounce'),
      hit === 'guide.hit' && onInSpot === 'start' && t('guide.hit.taken'),
      t('guide.hit.own'),
    ],
    home: [t('guide.home'), rules.home_entry === 'wait' && t('guide.home.wait')],
    partner: [!alone && t(rules.team_pegs ? 'guide.partner.always' : 'guide.partner')],
  };
  return sentences[topic].filter(Boolean).join(' ');
}
