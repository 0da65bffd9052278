import js from '@eslint/js';
import globals from 'globals';

const markupSinks = ['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({
  property,
  message: 'Build elements with lib/dom.js, so that what people type stays text.',
}));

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
    rules: { 'no-console': 'error', 'no-eval': 'error', 'no-restricted-properties': ['error', ...markupSinks] },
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
