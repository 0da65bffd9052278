/** What this device remembers for itself: language, sound, appearance, and a few switches for a table. */

import { isMuted, setMuted } from '../../game/board/sound.js';
import { isHandSorted, setHandSorted } from '../../game/turn/hand-order.js';
import { openDialog } from '../../lib/dialog.js';
import { h } from '../../lib/dom.js';
import { fetchTexts, language, languages, t } from '../../lib/i18n.js';
import { whenLoaded } from '../../lib/loading.js';
import { load, save } from '../../lib/storage.js';
import { applyTheme } from '../../lib/theme.js';
import { areTipsOn, switchTips } from '../../lib/tips.js';
import { choices, localChoices, note } from '../../lib/widgets.js';
import { hasCompany, isCoverOn, setCoverOn } from '../../net/room/company.js';
import { areReactionsOn, setReactionsOn } from '../../net/room/muted.js';

/** @import { Room } from '../../net/room/room.js' */

/** @param {Room} [room] the table that is open, if any */
export const openPreferences = (room) =>
  openDialog({
    title: t('preferences.title'),
    content: [
      languageChoice(),
      language() !== 'en' && note(t('app.translated')),
      onOrOff('sound', !isMuted(), (on) => setMuted(!on)),
      themeChoice(),
      room && tableSwitches(room),
    ],
  });

/**
 * The screen stays as it is unless the language's texts have come. The choice is saved first, because fetching them
 * may find an upgrade and reload the page.
 * @param {string} code
 */
function chooseLanguage(code) {
  save('language', code);
  return whenLoaded(fetchTexts(code), () => dispatchEvent(new Event('languagechange')));
}

const languageChoice = () =>
  choices({
    key: 'language',
    title: t('app.language'),
    values: Object.keys(languages()),
    value: language(),
    label: (code) => h('span', { lang: code }, languages()[code]),
    choose: chooseLanguage,
  });

const themeChoice = () =>
  localChoices({
    key: 'theme',
    title: t('app.theme'),
    values: ['auto', 'light', 'dark'],
    value: load('theme', 'auto'),
    label: (theme) => t(`theme.${theme}`),
    choose(theme) {
      save('theme', theme);
      applyTheme();
    },
  });

/**
 * @param {string} key
 * @param {boolean} value
 * @param {(on: boolean) => unknown} choose
 */
const onOrOff = (key, value, choose) =>
  localChoices({
    key,
    title: t(`preferences.${key}`),
    values: [true, false],
    value,
    label: (on) => t(on ? 'common.on' : 'common.off'),
    choose,
  });

/** @param {Room} room */
const tableSwitches = (room) => [
  room.view.you && onOrOff('sort_hand', isHandSorted(), setHandSorted),
  room.view.you && onOrOff('tips', areTipsOn(), switchTips),
  hasCompany(room) &&
    onOrOff('cover', isCoverOn(), (on) => {
      setCoverOn(on);
      room.refresh();
    }),
  (room.view.table.spectators > 0 || !areReactionsOn()) &&
    onOrOff('reactions', areReactionsOn(), (on) => {
      setReactionsOn(on);
      room.refresh();
    }),
];
