/** The game between bots, on the whole screen. It has no table on the server, so it is given each view. */

import { eventsBetween } from '../../features/tv/feed.js';
import { drawChances } from '../../features/watch/chances.js';
import { createCommentary } from '../../features/watch/commentary.js';
import { isMuted, setMuted } from '../../game/board/sound.js';
import { mountGame } from '../../game/game.js';
import { h, toggleFullScreen } from '../../lib/dom.js';
import { t } from '../../lib/i18n.js';
import { navigate } from '../../lib/navigation.js';
import { icon } from '../../lib/widgets.js';
import { allowsPublicPlay } from '../../net/api.js';

/** @import { Feature } from '../../features/tv/feed.js' */

const LOG_LINES = 14;

const ICONS = {
  home: 'M3 11l9-8 9 8M5 10v10h5v-6h4v6h5V10',
  sound: 'M4 9h4l5-4v14l-5-4H4zM17 9q3 3 0 6',
  fullscreen: 'M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5',
};

/**
 * @param {keyof ICONS} name
 * @param {string} label
 * @param {() => unknown} onclick
 */
const tool = (name, label, onclick) =>
  h('button', { class: 'bar-tool', 'data-key': name, onclick }, icon(ICONS[name]), h('span', null, label));

function soundTool() {
  const element = tool('sound', t('menu.sound'), () => {
    setMuted(!isMuted());
    show();
  });
  const show = () => element.setAttribute('aria-pressed', String(!isMuted()));
  show();
  return element;
}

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
  const promise = (await allowsPublicPlay()) && h('p', null, t('tv.exhibition.about'));
  root.append(
    h(
      'header',
      { class: 'bar' },
      tool('home', t('bar.home'), () => navigate('/')),
      h('div', { class: 'exhibition-title' }, h('h1', null, t('tv.exhibition')), promise),
      soundTool(),
      document.fullscreenEnabled && tool('fullscreen', t('bar.fullscreen'), toggleFullScreen),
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
