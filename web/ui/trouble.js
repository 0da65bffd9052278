import { h, redraw } from '../lib/dom.js';
import { errorText } from '../lib/errors.js';
import { t } from '../lib/i18n.js';
import { needStyles } from '../lib/styles.js';
import { button } from '../lib/widgets.js';

needStyles(import.meta.url, 'trouble.css');

/**
 * Says why the page is not live. It appears after a moment, so that a quick reconnection goes unseen.
 * @param {() => void} reconnect
 */
export function troubleNotice(reconnect) {
  const element = h('div', { class: 'trouble', role: 'status' }, h('p', null, t('room.connecting')));
  return {
    element,
    /** @param {import('../lib/errors.js').Failure} [trouble] */
    show(trouble) {
      if (trouble?.code === 'displaced')
        return redraw(element, h('p', null, t('room.displaced'), button('here', t('room.play_here'), reconnect)));
      redraw(element, trouble && h('p', null, trouble.code === 'offline' ? t('room.offline') : errorText(trouble)));
    },
  };
}
