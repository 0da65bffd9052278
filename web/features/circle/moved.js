/** A seat at a circle's table may be lost because the circle has given its holder another. */

import { t } from '../../lib/i18n.js';
import { navigate } from '../../lib/navigation.js';
import { seatsAreGiven } from '../../lib/table-kind.js';
import { toast } from '../../lib/toast.js';
import { api } from '../../net/api.js';
import { forgetSeat, usableMemberships } from '../../net/seats.js';
import { followTo } from './evening.js';

/**
 * Follows the move, and says whether there was one.
 * @param {string} circle
 * @param {{code: string, token: string, view?: import('../../protocol.js').View}} lost
 * @param {AbortSignal} signal
 */
export async function followMove(circle, { code, token, view }, signal) {
  const asking = usableMemberships(circle).map((held) =>
    api(`circles/${circle}/now`, { token: held.token }).catch(() => undefined),
  );
  /** @type {(import('../../protocol.js').CircleNow | undefined)[]} */
  const answers = await Promise.all(asking);
  const [table] = answers.flatMap((now) =>
    now?.next.action === 'return' && now.next.table !== code ? now.next.table : [],
  );
  if (signal.aborted || !(table || (view && seatsAreGiven(view.table)))) return false;
  forgetSeat(token);
  if (!table) navigate(`/c/${circle}`, {}, 'replaceState');
  else {
    followTo(circle, table);
    toast(t('circle.moved'));
  }
  return true;
}
