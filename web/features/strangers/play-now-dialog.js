import { openDialog } from '../../lib/dialog.js';
import { h } from '../../lib/dom.js';
import { needTexts, t } from '../../lib/i18n.js';
import { save } from '../../lib/storage.js';
import { localChoices, note } from '../../lib/widgets.js';
import { focusIfEmpty, form, nameField } from '../../ui/form.js';
import { playNow, prefersQuick } from './play-now.js';

needTexts('home');

/** Asks for a name and the kind of game, and then finds a table among strangers. */
export function openPlayNowDialog() {
  const name = nameField();
  let quick = prefersQuick();
  const kind = localChoices({
    key: 'quick',
    title: t('play_now.kind'),
    values: [false, true],
    value: quick,
    label: (each) => t(each ? 'preset.quick' : 'preset.standard'),
    choose: (chosen) => save('quick', (quick = chosen)),
  });
  const submit = h('button', { class: 'button primary large' }, t('play_now.title'));
  const play = () => name.submit((text) => playNow({ name: text, quick }));
  const dialog = openDialog({
    title: t('play_now.title'),
    content: [note(t('play_now.explained')), form(play, name.element, kind, submit)],
  });
  focusIfEmpty(dialog.element);
}
