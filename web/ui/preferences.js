import { h } from '../lib/dom.js';
import { chooseLanguage, fetchTexts, language, languages, t } from '../lib/i18n.js';
import { whenLoaded } from '../lib/loading.js';
import { load, save } from '../lib/storage.js';
import { choices, localChoices, note } from '../lib/widgets.js';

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
      values: Object.keys(languages()),
      value: language(),
      label: (code) => h('span', { lang: code }, languages()[code]),
      // The screen stays as it is unless the other language's texts have come.
      choose: (code) => whenLoaded(fetchTexts(code), () => chooseLanguage(code)),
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
