/** Handing a file to the reader. */

import { openDialog } from '../lib/dialog.js';
import { h } from '../lib/dom.js';
import { showError } from '../lib/errors.js';
import { t } from '../lib/i18n.js';
import { toast } from '../lib/toast.js';
import { button } from '../lib/widgets.js';
import { api } from '../net/api.js';

/** Long enough for Safari, which reads the file only once its question has been answered. */
const FILE_KEPT_MS = 5 * 60_000;

/** In the app on an iPhone's or iPad's home screen, a download opens a preview that has no way back. */
const isInAppleApp = () => 'standalone' in navigator && Boolean(navigator.standalone);

/**
 * @param {Blob} content
 * @param {string} name
 */
export async function saveFile(content, name) {
  if (isInAppleApp()) return shareFile(new File([content], name, { type: content.type.split(';')[0] }));
  const href = URL.createObjectURL(content);
  h('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), FILE_KEPT_MS);
}

/**
 * A link to a file that needs no token.
 * @param {string} label
 * @param {string} path below `/api/`
 * @param {string} name the file's
 * @param {import('../lib/dom.js').Attributes} [attributes]
 */
export function fileLink(label, path, name, attributes) {
  if (!isInAppleApp()) return h('a', { class: 'button', href: `/api/${path}`, ...attributes }, label);
  return button(name, label, () => api(path, { asFile: true }).then((file) => saveFile(file, name), showError));
}

/** @param {File} file */
async function shareFile(file) {
  const files = [file];
  if (!navigator.canShare?.({ files })) return toast(t('download.in_browser'));
  try {
    await navigator.share({ files });
  } catch (/** @type {any} */ error) {
    // Any other failure means that the reader closed the share sheet.
    if (error.name !== 'NotAllowedError') return;
    // The file took so long to come that the tap no longer counts, so another is needed.
    const again = () => shareFile(file).then(dialog.close);
    const dialog = openDialog({ title: file.name, content: button('save', t('common.save'), again, 'primary large') });
  }
}
