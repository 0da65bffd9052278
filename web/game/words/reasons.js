/** The server's reasons in words. */
import { hasText, needTexts, t } from '../../lib/i18n.js';
import { rankOf } from '../cards/cards.js';

/** @import { Explanation } from '../../protocol.js' */

needTexts('game', 'review');

/** @param {string} card */
function rankName(card) {
  const rank = rankOf(card);
  return rank === 'JOKER' ? t('card.joker') : Number(rank) || t(`card.rank.${rank}`);
}

/**
 * A reason states a merit of the better move, or a fault of the worse one. If the worse move has no name here, its
 * fault is told as something that the better move avoids.
 * @param {Explanation} reason
 * @param {string} better
 * @param {string} [worse]
 */
export function reasonText(reason, better, worse) {
  const { kind } = reason;
  const values = {
    ...('from' in reason && { from: reason.from, to: reason.to }),
    count: 'holes' in reason ? reason.holes : 0,
    card: 'card' in reason ? rankName(reason.card) : '',
  };
  if (hasText(`avoids.${kind}`))
    return t(worse ? `fault.${kind}` : `avoids.${kind}`, { ...values, move: worse ?? better });
  return t(`merit.${kind}`, { ...values, move: better });
}

/** @param {Explanation} reason */
export const hintReason = (reason) => reasonText(reason, t('review.this_move'));
