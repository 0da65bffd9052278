import { loadStyle } from '../lib/dom.js';
import { loadTexts } from '../lib/i18n.js';

/** Loads the texts and styles of everything in this folder. */
export const loadCircleParts = () =>
  Promise.all([loadTexts('circle'), loadStyle(new URL('circle.css', import.meta.url))]);
