import { h } from './dom.js';
import { t } from './i18n.js';
import { ICONS } from './icons.js';
import { closeOnBack } from './navigation.js';
import { renewShield } from './second-tap.js';
import { icon } from './widgets.js';

/**
 * Shows a modal dialog. Escape, Back, its close button and a tap outside it all close it.
 * @param {{title: string, content: import('./dom.js').Child, onClose?: () => void}} options
 */
export function openDialog({ title, content, onClose }) {
  /** @type {() => void} */
  const close = () => closeDialog(dialog);
  const dialog = h(
    'dialog',
    { class: 'dialog', 'aria-label': title },
    h(
      'header',
      { role: 'none' },
      h('h2', null, title),
      h('button', { class: 'dialog-close', 'aria-label': t('common.close'), onclick: close }, icon(ICONS.close)),
    ),
    h('div', { class: 'dialog-body', tabindex: 0 }, content),
    h('div', { class: 'toasts', role: 'status' }),
  );
  // A text selection that ends outside the dialog is a click on it too, so the press decides.
  let pressedOutside = false;
  dialog.addEventListener('pointerdown', (event) => (pressedOutside = event.target === dialog));
  dialog.addEventListener('click', (event) => pressedOutside && event.target === dialog && close());
  const closed = closeOnBack(close);
  dialog.addEventListener('close', () => {
    closed();
    dialog.remove();
    renewShield();
    onClose?.();
  });
  document.body.append(dialog);
  dialog.showModal();
  renewShield();
  return { close, element: dialog };
}

/** @param {HTMLDialogElement} dialog */
function closeDialog(dialog) {
  dialog.close();
  // The `close` event comes a frame later, and a second tap may come first.
  renewShield();
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll('dialog')) closeDialog(dialog);
}

/**
 * Asks before something that can't be undone.
 * @param {{title: string, text: import('./dom.js').Child, yes: string, no?: string, look?: string}} question
 *   `look` is the class of the button that agrees
 * @returns {Promise<boolean>}
 */
export function confirmed({ title, text, yes, no = t('common.cancel'), look = 'danger' }) {
  return new Promise((resolve) => {
    const answer = (/** @type {boolean} */ agreed) => () => {
      resolve(agreed);
      dialog.close();
    };
    const buttons = h(
      'div',
      { class: 'row' },
      h('button', { class: 'button', 'data-key': 'confirm-no', onclick: answer(false) }, no),
      h('button', { class: `button ${look}`, 'data-key': 'confirm-yes', onclick: answer(true) }, yes),
    );
    const dialog = openDialog({ title, content: [h('p', null, text), buttons], onClose: () => resolve(false) });
  });
}
