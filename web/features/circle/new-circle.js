/** Making a circle: from nothing, or of the people at a table. */

import { openDialog } from '../../lib/dialog.js';
import { h } from '../../lib/dom.js';
import { t } from '../../lib/i18n.js';
import { navigate } from '../../lib/navigation.js';
import { needStyles } from '../../lib/styles.js';
import { note } from '../../lib/widgets.js';
import { clocks, getAdmitted } from '../../net/circle/memberships.js';
import { nameOf } from '../../net/room/roles.js';
import { form, nameField, textField } from '../../ui/form.js';

needStyles(import.meta.url, 'parts/circle.css');

const titleField = () => textField(t('circle.title'), { placeholder: t('circle.title.example'), autocomplete: 'off' });
const submitButton = () => h('button', { class: 'button primary large' }, t('circle.new.make'));

export function openNewCircle() {
  const [title, name] = [titleField(), nameField()];

  /** @param {string} typed */
  async function make(typed) {
    const wish = { title: title.input.value.trim(), name: typed, ...clocks() };
    const { code } = await getAdmitted('circles', wish, { name: typed });
    navigate(`/c/${code}`);
  }
  /** @param {string} typed */
  const submit = (typed) =>
    make(typed).catch((error) =>
      error.reason?.startsWith('title_') ? title.submit(() => Promise.reject(error)) : Promise.reject(error),
    );
  const about = h('p', null, t('circle.new.about'));
  openDialog({
    title: t('home.circle'),
    content: form(() => name.submit(submit), about, title.element, name.element, submitButton()),
  });
}

/** @param {import('../../net/room/room.js').Room} room */
export function openKeepGroup(room) {
  const title = titleField();

  /** @param {string} typed */
  async function make(typed) {
    const wish = { title: typed, table: room.code, ...clocks() };
    const { code } = await getAdmitted('circles', wish, { name: nameOf(room), pass: room.token });
    navigate(`/c/${code}`);
  }
  const about = [h('p', null, t('circle.new.about')), note(t('circle.keep.about'))];
  openDialog({
    title: t('result.keep'),
    content: form(() => title.submit(make), about, title.element, submitButton()),
  });
}
