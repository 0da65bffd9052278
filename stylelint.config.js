/** Holds the styles to the browsers under `browserslist` in package.json. */

/** Where these are missing, the page loses nothing that it needs. */
const OPTIONAL = [
  'css-overscroll-behavior',
  'css-scrollbar',
  'css-touch-action',
  'css3-cursors',
  'css3-cursors-grab',
  'text-size-adjust',
];

export default {
  plugins: ['stylelint-no-unsupported-browser-features'],
  rules: {
    'plugin/no-unsupported-browser-features': [true, { ignorePartialSupport: true, ignore: OPTIONAL }],
    // Safari 15.4 lacks these too, and the plugin doesn't look for them.
    'at-rule-disallowed-list': ['property', 'scope', 'starting-style'],
    'declaration-property-value-disallowed-list': { '/^overflow/': ['clip'] },
    'function-disallowed-list': ['color-mix', 'light-dark', 'round'],
    'property-disallowed-list': ['/^container/', 'content-visibility', '/^offset/'],
    'unit-disallowed-list': ['lh', 'rlh'],
  },
};
