/** The game between bots, on the whole screen. It has no table on the server, so it is given each view. */

import { h } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { navigate } from '../lib/navigation.js';
import { isMuted, setMuted } from '../table/sound.js';
import { mountTable } from '../table/table.js';
import { eventsBetween } from './feed.js';

/** @import { Playing } from '../table/types.js' */

const LOG_LINES = 14;

/**
 * @param {string} label
 * @param {(event: Event) => unknown} onclick
 */
const tool = (label, onclick) => h('button', { onclick }, label);

function soundTool() {
  const element = tool(t('menu.sound'), () => {
    setMuted(!isMuted());
    show();
  });
  const show = () => element.setAttribute('aria-pressed', String(!isMuted()));
  show();
  return element;
}

const toggleFullScreen = () =>
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 * @param {Playing} view
 * @param {HTMLElement} trouble says when the server doesn't answer
 */
export async function showExhibition(root, signal, view, trouble) {
  const box = h('div', { class: 'room-table' });
  root.className = 'exhibition';
  root.append(
    h(
      'header',
      null,
      h(
        'div',
        { class: 'exhibition-title' },
        h('h1', null, t('tv.exhibition')),
        h('p', null, t('tv.exhibition.about')),
      ),
      h(
        'div',
        { class: 'row' },
        tool(t('bar.home'), () => navigate('/')),
        soundTool(),
        document.fullscreenEnabled && tool(t('bar.fullscreen'), toggleFullScreen),
      ),
    ),
    h('main', { class: 'room-main felt' }, trouble, box),
  );
  // A spectator sends nothing, and bots have no turn timer.
  const table = await mountTable(box, { view, television: true, send: async () => ({}), serverNow: Date.now });
  if (signal.aborted) table.destroy();
  signal.addEventListener('abort', table.destroy);

  return {
    /** @param {Playing} next */
    update(next) {
      if (next.game.turn_id === view.game.turn_id) return;
      const events = eventsBetween(view, next);
      // An answer has only the last few events, and the screen has room for more.
      const earlier = next.game.seed_hash === view.game.seed_hash ? Object.entries(view.log).slice(-LOG_LINES) : [];
      view = { ...next, log: { ...Object.fromEntries(earlier), ...next.log } };
      table.update(view, events);
    },
  };
}
