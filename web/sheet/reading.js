/** What the server makes of a sheet. */

import { needTexts, t } from '../lib/i18n.js';
import { rankName } from '../lib/sheet/powers.js';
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
