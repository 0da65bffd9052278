/** The game between bots, on the whole screen. It has no table on the server, so it is given each view. */

import { eventsBetween } from '../../features/tv/feed.js';
import { drawChances } from '../../features/watch/chances.js';
import { createCommentary } from '../../features/watch/commentary.js';
import { isMuted, setMuted } from '../../game/board/sound.js';
import { mountGame } from '../../game/game.js';
import { h } from '../../lib/dom.js';
import { t } from '../../lib/i18n.js';
import { navigate } from '../../lib/navigation.js';

/** @import { Feature } from '../../features/tv/feed.js' */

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
 * @param {Feature} first
 * @param {HTMLElement} trouble says when the server doesn't answer
 */
export async function showExhibition(root, signal, first, trouble) {
  let { view } = first;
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
  const commentary = createCommentary(view.table);
  const chances = h('div', { class: 'chances' });
  const spectatorPanel = h('div', { class: 'spectator-panel' }, commentary.element);

  /** @param {Feature} feature */
  function showChances({ chances: curve = [] }) {
    drawChances(chances, curve, view.table);
    commentary.onCurve(curve, true);
  }

  showChances(first);
  // A spectator sends nothing, and bots have no turn timer.
  const idle = { send: async () => ({}), serverNow: Date.now };
  const table = await mountGame(box, { ...idle, view, television: true, chances, spectatorPanel });
  if (signal.aborted) table.destroy();
  signal.addEventListener('abort', table.destroy);

  return {
    /** @param {Feature} feature */
    update(feature) {
      const next = feature.view;
      if (next.game.turn_id === view.game.turn_id) return;
      const events = eventsBetween(view, next);
      // An answer has only the last few events, and the screen has room for more.
      const earlier = next.game.seed_hash === view.game.seed_hash ? Object.entries(view.log).slice(-LOG_LINES) : [];
      view = { ...next, log: { ...Object.fromEntries(earlier), ...next.log } };
      table.update(view, events);
      commentary.onView(view, events);
      showChances(feature);
    },
  };
}
