import { publicTables } from '../../features/table-lists/public-tables.js';
import { smallTv } from '../../features/tv/small.js';
import { openDialog } from '../../lib/dialog.js';
import { t } from '../../lib/i18n.js';
import { allowsPublicPlay } from '../../net/api.js';

/** Shows what is on the television, and the other games that anyone may watch. */
export async function openWatching() {
  const open = new AbortController();
  const content = [smallTv(open.signal), (await allowsPublicPlay()) && publicTables('playing', open.signal)];
  openDialog({ title: t('home.tv'), content, onClose: () => open.abort() });
}
