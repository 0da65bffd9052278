import { t } from '../lib/i18n.js';
import { amongStrangers, isPractice } from '../lib/table-kind.js';
import { withNames } from '../lib/widgets.js';

/**
 * A table is named after its real host, also while a deputy acts.
 * @param {import('../protocol.js').TableView} table
 */
export function tableTitle(table) {
  if (amongStrangers(table)) return t('home.strangers');
  if (isPractice(table)) return t('home.practice');
  const host = table.seats[table.away_host ?? table.host ?? -1];
  return host ? withNames('room.title', { name: host.name }) : t('app.name');
}
