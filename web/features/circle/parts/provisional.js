import { dayText } from '../../../lib/dates.js';
import { t } from '../../../lib/i18n.js';
import { note } from '../../../lib/widgets.js';

/**
 * Stands where a provisional device's missing controls would be.
 * @param {import('../../../net/circle/circle.js').Circle} circle
 */
export function provisionalNote({ page }) {
  const until = page.you.provisional_until;
  return until !== undefined && note(t('circle.provisional', { day: dayText(until) }));
}
