import { h } from './dom.js';
import { t } from './i18n.js';

/**
 * Shows a modal dialog. Escape, its close button and a tap outside it all close it.
 * @param {{title: string, content: import('./dom.js').Child, onClose?: () => void}} options
 */
export function openDialog({ title, content, onClose }) {
  /** @type {() => void} */
  const close = () => dialog.close();
  const dialog = h(
    'dialog',
    { class: 'dialog', 'aria-label': title },
    h(
      'header',
      { role: 'none' },
      h('h2', null, title),
      h('button', { class: 'dialog-close', 'aria-label': t('common.close'), onclick: close }, '×'),
    ),
    h('div', { class: 'dialog-body', tabindex: 0 }, content),
    h('div', { class: 'toasts', role: 'status' }),
  );
  // A text selection that ends outside the dialog is a click on it too, so the press decides.
  let pressedOutside = false;
  dialog.addEventListener('pointerdown', (event) => (pressedOutside = event.target === dialog));
  dialog.addEventListener('click', (event) => pressedOutside && event.target === dialog && close());
  dialog.addEventListener('close', () => {
    dialog.remove();
    onClose?.();
  });
  document.body.append(dialog);
  dialog.showModal();
  return { close, element: dialog };
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll('dialog')) dialog.close();
}

/**
 * Asks before something that can't be undone.
 * @param {{title: string, text: string, yes: string}} question
 * @returns {Promise<boolean>}
 */
export function confirmed({ title, text, yes }) {
  return new Promise((resolve) => {
    const answer = (/** @type {boolean} */ agreed) => () => {
      resolve(agreed);
      dialog.close();
    };
    const buttons = h(
      'div',
      { class: 'row' },
      h('button', { class: 'button', onclick: answer(false) }, t('common.cancel')),
      h('button', { class: 'button danger', onclick: answer(true) }, yes),
    );
    const dialog = openDialog({ title, content: [h('p', null, text), buttons], onClose: () => resolve(false) });
  });
}
