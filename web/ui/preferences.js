import { h } from '../lib/dom.js';
import { fetchTexts, language, languages, t } from '../lib/i18n.js';
import { whenLoaded } from '../lib/loading.js';
import { load, save } from '../lib/storage.js';
import { choices, localChoices, note } from '../lib/widgets.js';

const prefersDark = matchMedia('(prefers-color-scheme: dark)');

export function applyTheme() {
  const theme = load('theme', 'auto');
  document.documentElement.dataset.theme = theme !== 'auto' ? theme : prefersDark.matches ? 'dark' : 'light';
  prefersDark.onchange = applyTheme;
}

/**
 * The screen stays as it is unless the language's texts have come. The choice is saved first, because fetching them
 * may find an upgrade and reload the page.
 * @param {string} code
 */
function chooseLanguage(code) {
  save('language', code);
  return whenLoaded(fetchTexts(code), () => dispatchEvent(new Event('languagechange')));
}

/** The switches for language and for light or dark. */
export const preferences = () =>
  h(
    'div',
    { class: 'stack preferences' },
    choices({
      key: 'language',
      title: t('app.language'),
      values: Object.keys(languages()),
      value: language(),
      label: (code) => h('span', { lang: code }, languages()[code]),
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
