/** The circle's proposal of better tables, as its page and its tables show it. */

import { confirmed } from '../../lib/dialog.js';
import { h } from '../../lib/dom.js';
import { showError } from '../../lib/errors.js';
import { listText, t } from '../../lib/i18n.js';
import { button } from '../../lib/widgets.js';
import { api } from '../../net/api.js';
import { nameList } from './parts/parts.js';

/** @import { Regrouping } from '../../protocol.js' */

/** @param {Regrouping} regrouping */
export const proposalText = ({ sizes }) =>
  sizes.length === 1
    ? t('circle.regroup.one')
    : t('circle.regroup.split', {
        count: sizes.reduce((sum, size) => sum + size),
        sizes: listText(sizes.map(String)),
      });

/**
 * Before a split, or leaving anyone out, it shows who would sit where.
 * @param {string} code of the circle
 * @param {string} token
 * @param {Regrouping} regrouping
 * @param {(member: number) => string} nameOf
 * @param {() => unknown} onDone
 * @param {{label?: import('../../lib/dom.js').Child, look?: string}} [options]
 */
export function acceptButton(code, token, { tables, without }, nameOf, onDone, { label, look } = {}) {
  const title = t(tables.length === 1 ? 'circle.regroup.one.yes' : 'circle.regroup.split.yes');
  async function accept() {
    const text = tables.map((members, i) =>
      h(
        'span',
        { class: 'own-line' },
        h('b', null, t('circle.table.number', { number: i + 1 }), ': '),
        nameList(members.map(nameOf)),
      ),
    );
    if (without.length > 0)
      text.push(h('span', null, h('b', null, t('circle.regroup.without'), ' '), nameList(without.map(nameOf))));
    if (text.length > 1 && !(await confirmed({ title, text, yes: t('circle.regroup.go'), look: 'primary' }))) return;
    await api(`circles/${code}/regroup`, { token, body: {} }).catch(showError);
    await onDone();
  }
  return button(
    `regroup-${[...tables, without].map((members) => members.join('-')).join('_')}`,
    label ?? title,
    accept,
    look,
  );
}
