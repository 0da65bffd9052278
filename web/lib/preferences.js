import { h } from './dom.js';
import { chooseLanguage, language, LANGUAGES, t } from './i18n.js';
import { load, save } from './storage.js';
import { choices, localChoices, note } from './widgets.js';

const prefersDark = matchMedia('(prefers-color-scheme: dark)');

export function applyTheme() {
  const theme = load('theme', 'auto');
  document.documentElement.dataset.theme = theme !== 'auto' ? theme : prefersDark.matches ? 'dark' : 'light';
  prefersDark.onchange = applyTheme;
}

/** The switches for language and for light or dark. */
export const preferences = () =>
  h(
    'div',
    { class: 'stack preferences' },
    choices({
      key: 'language',
      title: t('app.language'),
      values: /** @type {(keyof LANGUAGES)[]} */ (Object.keys(LANGUAGES)),
      value: /** @type {keyof LANGUAGES} */ (language()),
      label: (code) => h('span', { lang: code }, LANGUAGES[code]),
      choose: chooseLanguage,
    }),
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
    }),
    language() !== 'en' && note(t('app.translated')),
  );
