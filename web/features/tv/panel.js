import { h } from '../../lib/dom.js';
import { t } from '../../lib/i18n.js';
import { whenLoaded } from '../../lib/loading.js';
import { row } from '../../lib/widgets.js';
import { boardPicture } from '../../ui/board-picture.js';

/**
 * The front page's place for what `/tv` shows. The board's code loads when it first comes into sight.
 * @param {AbortSignal} signal
 */
export function tvPanel(signal) {
  const picture = h('a', { class: 'tv-picture', href: '/tv', tabindex: -1, 'aria-hidden': true }, boardPicture(4));
  const caption = h('div', { class: 'tv-caption' });
  const controls = row(h('a', { class: 'button', href: '/tv' }, t('home.tv.open')));
  const words = h('div', null, h('h2', null, t('home.tv')), caption, controls);
  const element = h('section', { class: 'panel tv-panel', 'aria-label': t('home.tv') }, picture, words);
  let onScreen = false;
  let asked = false;
  const observer = new IntersectionObserver((changes) => {
    onScreen = changes[changes.length - 1].isIntersecting;
    if (!onScreen || asked) return;
    asked = true;
    whenLoaded(import('./small.js'), ({ showSmallTv }) =>
      showSmallTv({ picture, caption, controls }, () => onScreen, signal),
    );
  });
  observer.observe(element);
  signal.addEventListener('abort', () => observer.disconnect());
  return element;
}
