/** Choosing which of a file's columns hold the names and the numbers. */

import { h } from '../../../lib/dom.js';
import { t } from '../../../lib/i18n.js';
import { toast } from '../../../lib/toast.js';
import { button, fold, note } from '../../../lib/widgets.js';

/** @import { TallyColumns, TallyReading } from '../../../protocol.js' */

const ROLES = /** @type {const} */ (['name', 'played', 'won', 'lost']);

/**
 * It is open if the headings left a doubt, and otherwise folded away.
 * @param {TallyReading} reading
 * @param {(chosen: TallyColumns) => unknown} readAs
 */
export function columnChoice({ samples = [], columns = {}, problems }, readAs) {
  if (samples.length < 3 || problems.some(({ kind }) => kind === 'own_standings')) return undefined;
  const selects = ROLES.map((role) =>
    h(
      'select',
      null,
      h('option', { value: '' }, t('circle.columns.none')),
      samples.map((cells, i) =>
        h('option', { value: i, selected: columns[role] === i }, cells.filter(Boolean).join(', ')),
      ),
    ),
  );
  function read() {
    const chosen = selects.flatMap(({ value }, i) => (value ? [[ROLES[i], Number(value)]] : []));
    const isWhole =
      selects[0].value && chosen.length > 2 && new Set(chosen.map(([, column]) => column)).size === chosen.length;
    return isWhole ? readAs(Object.fromEntries(chosen)) : toast(t('circle.columns.about'));
  }
  const element = fold(
    'columns',
    t('circle.columns'),
    note(t('circle.columns.about')),
    selects.map((select, i) => h('label', { class: 'column-choice' }, t(`circle.column.${ROLES[i]}`), select)),
    button('read', t('circle.columns.read'), read, 'primary'),
  );
  element.open = problems.some(({ kind }) => ['no_header', 'column_twice'].includes(kind));
  return element;
}
