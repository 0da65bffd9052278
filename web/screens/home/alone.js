import { botGameForm } from '../../features/new-table/bot-game-form.js';
import { openPlayNowDialog } from '../../features/strangers/play-now-dialog.js';
import { publicTables } from '../../features/table-lists/public-tables.js';
import { openDialog } from '../../lib/dialog.js';
import { h } from '../../lib/dom.js';
import { t } from '../../lib/i18n.js';
import { ICONS } from '../../lib/icons.js';
import { captioned, listItem } from '../../lib/widgets.js';
import { getConfig } from '../../net/api.js';

/** Offers a game against bots, or with strangers if the server allows that. */
export async function openAlone() {
  const config = await getConfig();
  const open = new AbortController();
  const playNow = listItem('now', ICONS.globe, captioned(t('play_now.title'), t('play_now.about')), () =>
    openPlayNowDialog(),
  );
  const strangers = config.public_play !== false && [
    h('div', { class: 'items other-way' }, playNow),
    publicTables('lobby', open.signal),
  ];
  openDialog({ title: t('home.alone'), content: [botGameForm(config), strangers], onClose: () => open.abort() });
}
