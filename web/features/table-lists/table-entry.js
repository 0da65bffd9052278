import { h } from '../../lib/dom.js';
import { needTexts } from '../../lib/i18n.js';
import { navigate } from '../../lib/navigation.js';
import { needStyles } from '../../lib/styles.js';
import { button, captioned } from '../../lib/widgets.js';
import { boardPicture } from '../../ui/board-picture.js';

/** @import { Child } from '../../lib/dom.js' */
/** @import { TableView } from '../../protocol.js' */

needStyles(import.meta.url, '../../ui/entry.css');
needTexts('home');

/**
 * A line of the front page's lists, which opens its table.
 * @param {{code: string, size: number, seats?: TableView['seats']}} table
 * @param {{title: Child, facts: Child, action?: string, query?: string, look?: string}} line
 */
export const tableEntry = ({ code, size, seats }, { title, facts, action, query = '', look = '' }) =>
  h(
    'li',
    null,
    button(
      code,
      [boardPicture(size, seats), captioned(title, facts), action && h('em', null, action)],
      () => navigate(`/t/${code}${query}`),
      `entry ${look}`,
    ),
  );
