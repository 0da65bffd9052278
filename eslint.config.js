import { readdirSync } from 'node:fs';
import js from '@eslint/js';
import compat from 'eslint-plugin-compat';
import es from 'eslint-plugin-es-x';
import imports from 'eslint-plugin-import-x';
import globals from 'globals';

const foldersIn = (/** @type {string} */ parent) =>
  readdirSync(new URL(`web/${parent}`, import.meta.url)).map((name) => `${parent}/${name}/**`);

/**
 * The floors of `web/`, from the top down. A folder may import only from the floors below its own, so two folders on
 * one floor don't import each other. A large folder has floors of its own.
 */
const FLOORS = [
  [['main.js'], foldersIn('screens'), foldersIn('features'), ['sheet/**'], ['game/**', 'ui/**'], ['net/**'], ['lib/**']],
  [['game/*'], ['game/turn/**', 'game/record/**'], ['game/words/**'], ['game/board/**'], ['game/cards/**']],
  [
    ['features/circle/*'],
    ['features/circle/club/**', 'features/circle/tally/**'],
    ['features/circle/manage/**'],
    ['features/circle/parts/**'],
  ],
  [['net/room/**', 'net/circle/**'], ['net/*']],
];

/** @type {(importer: string, imported: string, message: string) => object} */
const forbid = (importer, imported, message) => ({ target: `web/${importer}`, from: `web/${imported}`, message });

const forbiddenImports = [
  ...FLOORS.flatMap((floors) =>
    floors.flatMap((floor, level) =>
      floor.flatMap((folder) =>
        floors
          .slice(0, level + 1)
          .flat()
          .filter((other) => other !== folder)
          .map((other) => forbid(folder, other, 'A folder imports only from the floors below it: see docs/web.md.')),
      ),
    ),
  ),
  forbid('game/**', 'net/**', 'The game draws what it is given, and knows nothing of the server.'),
];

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
    // What the browsers under `browserslist` in package.json can run, and what may import what.
    files: ['web/**/*.js'],
    languageOptions: { ecmaVersion: 2022 },
    plugins: { compat, es, imports },
    settings: { lintAllEsApis: true, polyfills: optional },
    rules: {
      'compat/compat': 'error',
      // The parts of ES2022 and earlier that Safari 15.4 lacks.
      'es/no-class-static-block': 'error',
      'es/no-regexp-lookbehind-assertions': 'error',
      // Safari fails when two imports wait for such a module at once.
      'es/no-top-level-await': 'error',
      'imports/no-cycle': 'error',
      'imports/no-restricted-paths': ['error', { basePath: import.meta.dirname, zones: forbiddenImports }],
      'no-restricted-syntax': [
        'error',
        {
          selector: 'ImportExpression:not(CallExpression[callee.name=/^(loaded|whenLoaded|screenOf)$/] > *)',
          message: 'Pass it to `loaded` or `whenLoaded` in lib/loading.js, which wait for its texts and styles.',
        },
      ],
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
