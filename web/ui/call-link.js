import { h } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { save } from '../lib/storage.js';
import { icon } from '../lib/widgets.js';

const CAMERA = 'M3 7h12v10H3zM15 11l6-3v8l-6-3';

/**
 * The host's link to a video call, if there is one, with the name of the site that it leads to.
 * @param {{call_link?: string}} place a table or a circle
 * @param {string} look
 */
export function callLink({ call_link: href }, look) {
  const link = h('a', { class: `call-link ${look}`, href, target: '_blank', rel: 'noopener noreferrer' });
  if (link.protocol !== 'https:' || !href) return undefined;
  // The table's own call must not come back beside this one.
  link.onclick = () => void save('call', null, 'sessionStorage');
  link.append(icon(CAMERA), h('span', null, t('call.join'), ' ', h('small', { translate: 'no' }, link.hostname)));
  return link;
}
