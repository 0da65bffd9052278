/** The front page's large buttons. */

import { chosenBotGame, describeBotGame, playBots } from '../../features/new-table/bot-game.js';
import { playNow, prefersQuick } from '../../features/strangers/play-now.js';
import { h } from '../../lib/dom.js';
import { t } from '../../lib/i18n.js';
import { whenLoaded } from '../../lib/loading.js';
import { button, icon } from '../../lib/widgets.js';

/** @typedef {ReturnType<typeof import('../../ui/form.js').nameField>} NameField */

const ICONS = {
  now: 'M9 4a4 4 0 1 0 .1 0M2 21q0-6 7-6t7 6M16 4q6 4 0 8M19 15q3 2 3 6',
  bots: 'M6 8h12a2 2 0 0 1 2 2v8a2 2 0 0 1-2 2H6a2 2 0 0 1-2-2v-8a2 2 0 0 1 2-2M12 8V4M9 12v1M15 12v1M9 17h6',
  circle: 'M7 4h10v5a5 5 0 0 1-10 0zM7 6H3q0 5 4 5M17 6h4q0 5-4 5M12 14v6M8 20h8',
  learn: 'M2 9l10-5 10 5-10 5zM6 11v6q6 4 12 0v-6M22 9v6',
};

/**
 * @param {keyof ICONS} kind
 * @param {string} title
 * @param {string | Text} about
 * @param {() => unknown} onclick
 */
export const tile = (kind, title, about, onclick) =>
  button(kind, [icon(ICONS[kind]), h('span', null, h('b', null, title), h('small', null, about))], onclick, 'tile');

/**
 * A tile that says what game it starts, with a button beside it to change that.
 * @param {HTMLElement} start
 * @param {{key: string, label: string, open: () => unknown}} change
 */
function withChange(start, { key, label, open }) {
  const change = button(key, t('seat.change'), open, 'tile');
  change.setAttribute('aria-label', label);
  return h('div', { class: 'tile-pair' }, start, change);
}

/** @param {NameField} name */
export function botsTile(name) {
  const about = new Text();
  const changed = () => (about.data = describeBotGame(chosenBotGame()));
  const start = () => name.submit(playBots);
  const open = () =>
    whenLoaded(import('../../features/new-table/bot-game-dialog.js'), (part) =>
      part.openBotGameDialog({ changed, start }),
    );
  changed();
  return withChange(tile('bots', t('home.bots'), about, start), {
    key: 'bot-game',
    label: t('home.bots.change'),
    open,
  });
}

/** @param {NameField} name */
export function playNowTile(name) {
  const about = new Text();
  const changed = () =>
    (about.data = `${t('play_now.about')} · ${t(prefersQuick() ? 'preset.quick' : 'preset.standard')}`);
  const typed = () => name.input.value.trim();
  const open = () =>
    whenLoaded(import('../../features/strangers/play-now-dialog.js'), (part) =>
      part.openPlayNowDialog(typed(), changed),
    );
  // A missing name is not asked for at the page's own field, where Enter would make a table for friends.
  const start = () => (typed() ? name.submit((text) => playNow({ name: text, quick: prefersQuick() })) : open());
  changed();
  return withChange(tile('now', t('play_now.title'), about, start), {
    key: 'now-change',
    label: t('play_now.change'),
    open,
  });
}
