/** The front page: a few ways to play, each of which asks for the rest once it is chosen. */

import { learn } from '../../features/new-table/bot-game.js';
import { preferencesButton } from '../../features/preferences/button.js';
import { h } from '../../lib/dom.js';
import { showError } from '../../lib/errors.js';
import { fileUrl } from '../../lib/files.js';
import { needTexts, t } from '../../lib/i18n.js';
import { ICONS } from '../../lib/icons.js';
import { whenLoaded } from '../../lib/loading.js';
import { needStyles } from '../../lib/styles.js';
import { button, captioned, icon } from '../../lib/widgets.js';
import { getConfig } from '../../net/api.js';
import { savedMemberships, savedSeats, syncSeats } from '../../net/seats.js';
import { pageLinks } from '../../ui/page-links.js';
import { joinByCode } from './code.js';
import { openWithFriends } from './friends.js';

needStyles(import.meta.url, 'home.css');
needTexts('home');

/** How long the page waits for the server, so that its answers needn't move anything later. */
const WAIT_MS = 1500;
const LEARN_ICON = 'M2 9l10-5 10 5-10 5zM6 11v6q6 4 12 0v-6M22 9v6';

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export async function showHome(root, signal) {
  const yours = h('div', { class: 'stack' });
  const friends = way('friends', ICONS.people, openWithFriends);
  friends.classList.add('primary');
  // Every way to play needs this, so it is asked for while the visitor chooses.
  getConfig().catch(() => {});
  const welcoming = welcomeBack(yours, (leads) => friends.classList.toggle('primary', !leads), signal);
  await Promise.race([welcoming, new Promise((resolve) => setTimeout(resolve, WAIT_MS))]);
  root.className = 'page home';
  root.append(
    h(
      'header',
      { class: 'hero' },
      h('img', { src: fileUrl('art/hero.svg'), alt: '' }),
      h('div', null, h('h1', null, t('app.name')), h('p', null, t('home.tagline'))),
    ),
    h(
      'main',
      { class: 'stack' },
      yours,
      h(
        'div',
        { class: 'panel ways' },
        friends,
        way('alone', ICONS.person, () => whenLoaded(import('./alone.js'), (part) => part.openAlone().catch(showError))),
        way('learn', LEARN_ICON, () => learn().catch(showError)),
        joinByCode(),
      ),
    ),
    pageLinks(
      button('rules', [icon(ICONS.rules), t('bar.rules')], showRules, 'quiet'),
      button('watch', [icon(ICONS.television), t('home.watch')], showWatching, 'quiet'),
      preferencesButton(),
    ),
  );
}

/**
 * @param {'friends' | 'alone' | 'learn'} key
 * @param {string} iconPath
 * @param {() => unknown} choose
 */
const way = (key, iconPath, choose) =>
  button(key, [icon(iconPath), captioned(t(`home.${key}`), t(`home.${key}.about`))], choose, 'way');

/**
 * A first visit doesn't load the code that lists someone's games.
 * @type {typeof import('./returning.js').showReturning}
 */
async function welcomeBack(box, onDrawn, signal) {
  const isNew = () => savedSeats().length === 0 && savedMemberships().length === 0;
  if (isNew()) await syncSeats();
  if (!isNew()) await whenLoaded(import('./returning.js'), (part) => part.showReturning(box, onDrawn, signal));
}

const showWatching = () => whenLoaded(import('./watching.js'), (part) => part.openWatching());

const showRules = () =>
  whenLoaded(import('../../game/words/rules-card.js'), (card) =>
    getConfig().then(({ powers }) => card.openRulesCard({ rules: {}, size: 4, powers }, '/rules'), showError),
  );
