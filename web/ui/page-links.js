import { h } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { ICONS } from '../lib/icons.js';
import { navigate } from '../lib/navigation.js';
import { button, icon } from '../lib/widgets.js';

/**
 * The quiet buttons at the foot of a page.
 * @param {...import('../lib/dom.js').Child} links
 */
export const pageLinks = (...links) => h('footer', { class: 'page-links' }, ...links);

export const homeLink = () => button('home', [icon(ICONS.home), t('room.home')], () => navigate('/'), 'quiet');
