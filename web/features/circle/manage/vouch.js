/** Confirming a member who joined by the link, and whom nobody has vouched for yet. */

import { confirmed } from '../../../lib/dialog.js';
import { h } from '../../../lib/dom.js';
import { t } from '../../../lib/i18n.js';
import { button, note, withNames } from '../../../lib/widgets.js';
import { checkWord } from '../parts/device-words.js';

/**
 * Nothing unless the member is new, and this device may confirm them.
 * @param {import('../../../net/circle/circle.js').Circle} circle
 * @param {number} id
 * @param {() => void} [onConfirmed]
 */
export function vouchControl(circle, id, onConfirmed) {
  const member = circle.page.members.find((each) => each.id === id);
  if (!member || member.known || !circle.may('vouch')) return undefined;

  async function vouch() {
    const name = circle.nameOf(id);
    const { line, word, former } = circle.page.now.line_requests?.find((request) => request.member === id) ?? {};
    const text = [
      withNames('circle.vouch.about', { name }),
      line && [
        ' ',
        withNames(former ? 'circle.old_place.request' : 'circle.claim.about', { name, line }),
        ' ',
        checkWord(word),
      ],
    ];
    if (!(await confirmed({ title: t('circle.vouch'), text, yes: t('circle.confirm'), look: 'primary' }))) return;
    if (await circle.attempt({ type: 'confirm_member', member: id, accept: true })) onConfirmed?.();
  }
  return h(
    'div',
    { class: 'stack' },
    note(withNames('circle.vouch.new', { name: member.name })),
    button('vouch', t('circle.vouch'), vouch),
  );
}
