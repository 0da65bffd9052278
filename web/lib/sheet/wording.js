/** All that `adoptSheet` loads. */

import { needStyles } from '../styles.js';

needStyles(import.meta.url, 'marbles.css');

export { differences } from './differences.js';
export { powersCaption, powersText } from './powers.js';
export { rewording } from './vocabulary.js';
