/** What the server makes of a sheet. */

import { needTexts, t } from '../lib/i18n.js';
import { rankName, RANKS } from '../lib/sheet/powers.js';
import { api } from '../net/api.js';

/** @import { Fault, Sheet, SheetReading } from '../protocol.js' */

needTexts('sheet');

/** @param {Sheet} rules @returns {Promise<SheetReading>} */
export const readSheet = (rules) => api('sheets', { body: rules });

/** @param {Fault} fault */
export const faultText = (fault) =>
  t(
    `sheet.fault.${fault.cause}`,
    'rank' in fault ? { card: t('sheet.fault.card', { card: rankName(fault.rank) }) } : {},
  );

/**
 * A draft that has a fault, with the cards that cause it as they were. So one impossible answer holds up no other.
 * @param {Sheet} draft
 * @param {Sheet} before a sheet that can be played
 */
export async function playablePart(draft, before) {
  let playable = await readSheet({ ...draft, cards: before.cards });
  const differs = (/** @type {string} */ rank) =>
    JSON.stringify(draft.cards?.[rank]) !== JSON.stringify(playable.rules.cards?.[rank]);
  // One card's change can make another's possible, as when a new card takes over moving 1.
  for (let hasGrown = true; hasGrown;) {
    hasGrown = false;
    for (const rank of RANKS.filter(differs)) {
      const tried = await readSheet({
        ...playable.rules,
        cards: { ...playable.rules.cards, [rank]: draft.cards?.[rank] ?? {} },
      });
      if (!tried.fault) [playable, hasGrown] = [tried, true];
    }
  }
  return playable;
}
