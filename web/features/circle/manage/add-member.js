import { t } from '../../../lib/i18n.js';
import { nameKey } from '../../../lib/names.js';
import { button, note } from '../../../lib/widgets.js';
import { askForText } from '../parts/parts.js';

/**
 * Lets an organiser add someone who has no device.
 * @param {import('../../../net/circle/circle.js').Circle} circle
 * @param {(member: number) => unknown} [onAdded]
 */
export function addMemberButton(circle, onAdded) {
  /** @param {string} name */
  async function add(name) {
    await circle.act({ type: 'add_member', name });
    const added = circle.page.members.find((member) => nameKey(member.name) === nameKey(name));
    if (added) await onAdded?.(added.id);
  }
  const question = { title: t('circle.add_member'), label: t('circle.column.name') };
  return button('add-member', question.title, () =>
    askForText({ ...question, about: note(t('circle.add_member.about')) }, add),
  );
}
