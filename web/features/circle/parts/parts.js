/** Small things that the circle's page and its dialogs share. */

import { dayText } from '../../../lib/dates.js';
import { confirmed, openDialog } from '../../../lib/dialog.js';
import { h, redraw } from '../../../lib/dom.js';
import { language, needTexts, t } from '../../../lib/i18n.js';
import { needStyles } from '../../../lib/styles.js';
import { button, nameText, note, withNames } from '../../../lib/widgets.js';
import { form, textField } from '../../../ui/form.js';

/** @import { Child } from '../../../lib/dom.js' */

needStyles(import.meta.url, 'circle.css');
needTexts('circle');

/** @type {import('../../../protocol.js').Pairing[]} */
export const PAIRINGS = ['rotate', 'last', 'random'];

/**
 * @template {{name: string}} Named
 * @param {Named[]} people
 */
export const byName = (people) => [...people].sort((a, b) => a.name.localeCompare(b.name, language()));

/** @param {import('../../../protocol.js').GameCount} count */
export const countText = ({ played, won }) =>
  played > 0 ? t('circle.count', { won, played, percent: Math.round((100 * won) / played) }) : t('circle.count.none');

/**
 * "Ann, Bo and Cy".
 * @param {string[]} names
 */
export const nameList = (names) =>
  h(
    'span',
    null,
    names.flatMap((name, i) => [i > 0 && (i < names.length - 1 ? ', ' : ` ${t('circle.and')} `), nameText(name)]),
  );

/**
 * The page's large button, which says for whom it acts.
 * @param {string} key
 * @param {Child} label
 * @param {string[]} names
 * @param {() => unknown} onclick
 */
export function mainButton(key, label, names, onclick) {
  const who = h('small', null, names.length > 1 ? nameList(names) : withNames('circle.as', { name: names[0] }));
  return button(key, h('span', null, label, ' ', who), onclick, 'primary large main');
}

/**
 * A button for each person, of which any number can be on.
 * @param {string} key
 * @param {string} title
 * @param {{id: number, name: string}[]} people
 * @param {number[]} chosen
 * @param {(id: number, on: boolean) => unknown} toggle
 */
export function peopleToggles(key, title, people, chosen, toggle) {
  const option = (/** @type {{id: number, name: string}} */ { id, name }) => {
    const on = chosen.includes(id);
    return h(
      'button',
      { type: 'button', 'data-key': `${key}-${id}`, 'aria-pressed': String(on), onclick: () => toggle(id, !on) },
      nameText(name),
    );
  };
  return h(
    'fieldset',
    { class: 'choices people' },
    h('legend', null, title),
    h('div', null, byName(people).map(option)),
  );
}

/**
 * The values of a date field and a time field for this moment, by this device's clock.
 * @param {Date} moment
 */
export const fieldValues = (moment) =>
  new Date(moment.getTime() - moment.getTimezoneOffset() * 60_000).toISOString().slice(0, 16).split('T');

/**
 * A dialog that is drawn again whenever the circle changes. It closes when `draw` returns nothing.
 * @param {import('../../../net/circle/circle.js').Circle} circle
 * @param {string} title
 * @param {() => Child[] | undefined} draw
 * @param {Node[]} [fixed] what follows, and is never drawn again
 */
export function circleDialog(circle, title, draw, fixed = []) {
  const box = h('div', { class: 'stack' });
  const open = new AbortController();
  const dialog = openDialog({ title, content: [box, fixed], onClose: () => open.abort() });
  circle.watch(() => {
    const content = draw();
    if (content) redraw(box, ...content);
    else dialog.close();
  }, open.signal);
  return dialog;
}

/**
 * Asks for one line of text, and closes once `keep` has succeeded with it.
 * @param {{title: string, label: string, value?: string, about?: Child}} question
 * @param {(text: string) => Promise<unknown>} keep
 */
export function askForText({ title, label, value, about }, keep) {
  const field = textField(label, { value, autocomplete: 'off' });
  const submit = () => field.submit((text) => keep(text).then(dialog.close));
  const content = form(submit, about, field.element, h('button', { class: 'button primary' }, t('common.save')));
  const dialog = openDialog({ title, content });
}

/**
 * A button that asks before it acts.
 * @param {string} key
 * @param {string} textKey of its label; the question is the text `TEXTKEY.about`
 * @param {() => unknown} run
 * @param {{text?: Child, look?: string}} [question] what differs in the question
 */
export function askingButton(key, textKey, run, { text = t(`${textKey}.about`), look } = {}) {
  const title = t(textKey);
  return button(key, title, async () => (await confirmed({ title, text, yes: title, look })) && run());
}

/** @param {{from: number, to?: number}} season */
export const seasonDates = ({ from, to }) =>
  note(t(to ? 'circle.season.dates' : 'circle.season.since', { from: dayText(from), to: dayText(to ?? from) }));
