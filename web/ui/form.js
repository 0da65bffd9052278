import { pressOnce } from '../lib/busy.js';
import { h } from '../lib/dom.js';
import { errorText } from '../lib/errors.js';
import { t } from '../lib/i18n.js';
import { load, save } from '../lib/storage.js';
import { getConfig } from '../net/api.js';

let fields = 0;

/**
 * A labelled line of text, with a place for what is wrong with it.
 * @param {string} label
 * @param {import('../lib/dom.js').Attributes} attributes
 */
export function textField(label, attributes) {
  const id = `field-${fields++}`;
  const problem = h('p', { class: 'problem', id: `${id}-problem`, role: 'alert' });
  const complain = (text = '') => {
    problem.textContent = text;
    input.setAttribute('aria-invalid', String(text !== ''));
    if (text) input.focus();
  };
  const input = h('input', {
    id,
    dir: 'auto',
    enterkeyhint: 'go',
    'aria-describedby': problem.id,
    oninput: () => complain(),
    ...attributes,
  });
  let busy = false;
  return {
    element: h('div', { class: 'field' }, h('label', { for: id }, label), h('div', { class: 'row' }, input), problem),
    input,
    complain,
    /**
     * Does `work` with the text, ignoring a double tap, and shows its failure under the field.
     * @param {(text: string) => Promise<unknown>} work
     */
    async submit(work) {
      if (busy) return;
      busy = true;
      await work(input.value.trim()).catch(async (error) => complain(await explain(error)));
      busy = false;
    },
  };
}

/** @param {import('../lib/errors.js').Failure} error */
async function explain(error) {
  const config = error.reason === 'name_too_long' && (await getConfig().catch(() => undefined));
  return errorText(error) + (config ? ` ${t('name.limit', { length: config.name_length })}` : '');
}

/** @type {string | undefined} a name that was typed, and that the server has yet to take */
let typedName;

/** The name last typed or used on this device. */
export const usualName = () => typedName ?? load('name', '');

/**
 * Asks for a name, and remembers one that the server took. A name that was only typed follows the visitor to the
 * next such field.
 * @param {string} [value] if the field is not for the usual name
 */
export function nameField(value) {
  const field = textField(t('name.label'), {
    value: value ?? usualName(),
    autocomplete: 'given-name',
    autocapitalize: 'words',
    spellcheck: 'false',
  });
  if (value === undefined) field.input.addEventListener('input', () => (typedName = field.input.value));

  /** @param {string} name */
  function remember(name) {
    typedName = undefined;
    if (name) save('name', name);
  }

  return {
    ...field,
    /** @param {(name: string) => Promise<unknown>} work */
    submit: (work) => field.submit((name) => work(name).then(() => remember(name))),
  };
}

/**
 * Its submit button is busy for as long as a promise that `submit` returns.
 * @param {() => unknown} submit
 * @param {...import('../lib/dom.js').Child} children
 */
export function form(submit, ...children) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    pressOnce(element.querySelector('button:not([type=button])') ?? element, submit);
  };
  const element = h('form', { class: 'stack', onsubmit }, ...children);
  return element;
}

/**
 * Puts the focus in the first field, unless that is filled in: then a tablet's keyboard would only be in the way.
 * @param {HTMLElement} box
 */
export function focusIfEmpty(box) {
  const input = box.querySelector('input');
  if (input?.value === '') input.focus();
}
