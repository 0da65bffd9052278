import { h } from '../../lib/dom.js';
import { restoreDraft } from '../../lib/drafts.js';
import { t } from '../../lib/i18n.js';
import { navigate } from '../../lib/navigation.js';
import { api } from '../../net/api.js';
import { isCode, parseInvitation } from '../../net/invitation.js';
import { form, textField } from '../../ui/form.js';

/** Opens a table by its code, or a table or a circle by a pasted link. */
export function joinByCode() {
  const field = textField(t('home.code'), {
    autocomplete: 'off',
    autocapitalize: 'characters',
    autocorrect: 'off',
    spellcheck: 'false',
  });
  restoreDraft(field.input, 'code');
  const join = async (/** @type {string} */ text) => {
    const circle = text.match(/\/c\/\w+(#pass=[\w-]+)?/);
    if (circle) return navigate(circle[0]);
    const { code, token } = parseInvitation(text);
    if (!isCode(code)) return field.complain(t('home.code.malformed'));
    await api(`tables/${code}`);
    navigate(`/t/${code}`, { token });
  };
  field.input.after(h('button', { class: 'button' }, t('home.join')));
  return form(() => field.submit(join), field.element);
}
