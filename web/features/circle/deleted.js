/** A deleted circle, which its organisers can bring back. */

import { dayText } from '../../lib/dates.js';
import { h } from '../../lib/dom.js';
import { showError } from '../../lib/errors.js';
import { t } from '../../lib/i18n.js';
import { button, note, panel, withNames } from '../../lib/widgets.js';
import { api } from '../../net/api.js';
import { reopen } from '../../net/circle/circle.js';
import { rethrowForCircle } from '../../net/circle/memberships.js';
import { amendSaved, savedMemberships } from '../../net/seats.js';

/** @import { ChangeList, PastChange } from '../../protocol.js' */
/** @typedef {{title: string, change: PastChange, token: string}} Deletion */

const REFUSALS = ['not_found', 'bad_token', 'not_allowed'];

/**
 * For a circle that the server says is not there: its deletion, if someone on this device can undo that.
 * @param {string} code
 * @returns {Promise<Deletion | undefined>}
 */
export async function findDeletion(code) {
  for (const { token } of savedMemberships(code)) {
    /** @type {ChangeList | undefined} */
    const list = await api(`circles/${code}/changes`, { token }).catch((error) => {
      if (!REFUSALS.includes(error.code)) throw error;
    });
    const change = list?.changes.find(({ kind, undone_by }) => kind === 'deleted' && undone_by === undefined);
    amendSaved(token, { restorable: Boolean(change), ...(list && { title: list.title }) });
    if (list && change) return { title: list.title, change, token };
  }
  return undefined;
}

/**
 * @param {string} code
 * @param {Deletion} deletion
 */
export function deletedPanel(code, { change, token }) {
  const bringBack = () =>
    api(`circles/${code}/actions`, { token, body: { type: 'undo', change: change.id } })
      .catch(rethrowForCircle)
      .then(() => reopen(code), showError);
  const name = change.by || t('circle.erased');
  return panel(
    t('circle.deleted'),
    h('p', null, withNames('circle.deleted.by', { name, day: dayText(change.at) })),
    note(t('circle.deleted.about')),
    button('restore', t('circle.deleted.restore'), bringBack, 'primary large'),
  );
}
