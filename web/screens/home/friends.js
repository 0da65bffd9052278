import { newTableForm } from '../../features/new-table/new-table.js';
import { openDialog } from '../../lib/dialog.js';
import { h } from '../../lib/dom.js';
import { t } from '../../lib/i18n.js';
import { ICONS } from '../../lib/icons.js';
import { whenLoaded } from '../../lib/loading.js';
import { captioned, listItem } from '../../lib/widgets.js';
import { focusIfEmpty } from '../../ui/form.js';

/** Offers a table for tonight, or a circle for every week. */
export function openWithFriends() {
  const newCircle = () => whenLoaded(import('../../features/circle/new-circle.js'), (part) => part.openNewCircle());
  const circle = listItem('circle', ICONS.circle, captioned(t('home.circle'), t('home.circle.about')), newCircle);
  const content = [newTableForm(), h('div', { class: 'items other-way' }, circle)];
  focusIfEmpty(openDialog({ title: t('home.friends'), content }).element);
}
