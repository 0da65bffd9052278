import { load } from './storage.js';

const prefersDark = matchMedia('(prefers-color-scheme: dark)');

export function applyTheme() {
  const theme = load('theme', 'auto');
  document.documentElement.dataset.theme = theme !== 'auto' ? theme : prefersDark.matches ? 'dark' : 'light';
  prefersDark.onchange = applyTheme;
}
