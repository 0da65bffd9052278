import js from '@eslint/js';
import compat from 'eslint-plugin-compat';
import es from 'eslint-plugin-es-x';
import imports from 'eslint-plugin-import-x';
import globals from 'globals';

const markupSinks = ['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({
  property,
  message: 'Build elements with lib/dom.js, so that what people type stays text.',
}));

/** Safari 15.4 lacks these, and eslint-plugin-compat doesn't look for them. */
const tooNew = [
  { object: 'AbortSignal', property: 'timeout' },
  { object: 'AbortSignal', property: 'any' },
  { object: 'URL', property: 'canParse' },
  { object: 'URL', property: 'parse' },
  ...['checkVisibility', 'requestSubmit', 'roundRect', 'showPopover', 'startViewTransition'].map((property) => ({
    property,
  })),
].map((use) => ({ ...use, message: 'Safari 15.4 does not have it.' }));

/** The page uses these only after it has seen that they are there. */
const optional = [
  'document.exitFullscreen',
  'document.fullscreenElement',
  'document.fullscreenEnabled',
  'navigator.setAppBadge',
  'navigator.userActivation',
  'navigator.wakeLock',
  'Notification',
];

export default [
  { ignores: ['target/', '**/target/'] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: 'error',
      'no-var': 'error',
      'object-shorthand': 'error',
      'prefer-const': 'error',
    },
  },
  {
    files: ['web/**'],
    languageOptions: { globals: globals.browser },
    rules: { 'no-console': 'error', 'no-eval': 'error', 'no-restricted-properties': ['error', ...markupSinks, ...tooNew] },
  },
  {
    // What the browsers under `browserslist` in package.json can run, and no import circles.
    files: ['web/**/*.js'],
    languageOptions: { ecmaVersion: 2022 },
    plugins: { compat, es, imports },
    settings: { lintAllEsApis: true, polyfills: optional },
    rules: {
      'compat/compat': 'error',
      // The parts of ES2022 and earlier that Safari 15.4 lacks.
      'es/no-class-static-block': 'error',
      'es/no-regexp-lookbehind-assertions': 'error',
      // The build joins modules into functions.
      'es/no-top-level-await': 'error',
      'imports/no-cycle': 'error',
    },
  },
  {
    files: ['web/browser-check.js'],
    languageOptions: { ecmaVersion: 5, sourceType: 'script' },
    rules: { 'no-var': 'off' },
  },
  {
    // Tests and tools run in Node, and hand functions to a page.
    ignores: ['web/**'],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
