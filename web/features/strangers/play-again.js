import { showError } from '../../lib/errors.js';
import { playNow } from './play-now.js';

/** Only the quick game has house rules among strangers. @param {import('../../protocol.js').TableView} table */
export const isQuick = ({ rules }) => Object.keys(rules).length > 0;

/**
 * Finds a seat at another table of the same kind.
 * @param {import('../../protocol.js').TableView} table
 * @param {string} name
 * @param {'pushState' | 'replaceState'} [how] as for `navigate`
 */
export const playAgain = (table, name, how) => playNow({ name, quick: isQuick(table) }, how).catch(showError);
