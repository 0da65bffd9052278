/** The form for typing a tally in. It makes the same file that a spreadsheet would. */

import { h } from '../../../lib/dom.js';
import { t } from '../../../lib/i18n.js';
import { button, note } from '../../../lib/widgets.js';
import { form } from '../../../ui/form.js';
import { byName } from '../parts/parts.js';

const COLUMNS = /** @type {const} */ (['name', 'played', 'won']);

/** @typedef {{name?: string, played?: number, won?: number}} Line */

/**
 * @param {Line} line
 * @param {number} index
 */
function lineFields(line, index) {
  const field = (/** @type {typeof COLUMNS[number]} */ column) =>
    h(
      'label',
      null,
      t(`circle.column.${column}`),
      h('input', { value: line[column], dir: 'auto', autocomplete: 'off', inputmode: column !== 'name' && 'numeric' }),
    );
  return h('fieldset', null, h('legend', null, t('circle.paper.row', { number: index + 1 })), COLUMNS.map(field));
}

/**
 * A line with no numbers becomes a blank row, so that the rows keep their numbers.
 * @param {Element} fields
 */
function csvRow(fields) {
  const [name, ...numbers] = [...fields.querySelectorAll('input')].map(({ value }) => value.trim());
  const cells = [numbers.some(Boolean) ? name : '', ...numbers];
  return cells.map((cell) => `"${cell.replaceAll('"', '""')}"`).join();
}

/**
 * It starts with the tally as kept, and a line for each other member.
 * @param {import('../../../net/circle/circle.js').Circle} circle
 * @param {import('../../../protocol.js').Tally} kept
 * @param {(file: Blob) => unknown} check
 */
export function tallyForm(circle, { rows }, check) {
  const others = circle.page.members.filter(({ id }) => !rows.some(({ member }) => member === id));
  const known = [...rows, ...byName(others).map(({ name }) => ({ name }))];
  const lines = h('div', { class: 'stack typed-tally' }, known.map(lineFields));
  const addLine = () => lines.appendChild(lineFields({}, lines.children.length)).querySelector('input')?.focus();
  return form(
    () => check(new Blob([[COLUMNS.join(), ...[...lines.children].map(csvRow)].join('\r\n')])),
    note(t('circle.paper.type.about')),
    lines,
    button('add', t('circle.paper.add'), addLine),
    h('button', { class: 'button primary large' }, t('circle.paper.check')),
  );
}
