import { t } from '../../lib/i18n.js';
import { ICONS } from '../../lib/icons.js';
import { whenLoaded } from '../../lib/loading.js';
import { button, icon } from '../../lib/widgets.js';

/** For the foot of a page. Its globe is for someone who can't read the page's language. */
export const preferencesButton = () =>
  button(
    'preferences',
    [icon(ICONS.globe), t('preferences.title')],
    () => whenLoaded(import('./dialog.js'), ({ openPreferences }) => openPreferences()),
    'quiet',
  );
