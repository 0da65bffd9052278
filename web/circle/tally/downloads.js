import { openDialog } from '../../lib/dialog.js';
import { h } from '../../lib/dom.js';
import { showError } from '../../lib/errors.js';
import { t } from '../../lib/i18n.js';
import { button } from '../../lib/widgets.js';

/** @import { Circle } from '../circle.js' */

/** Long enough for Safari, which reads the file only once its question has been answered. */
const FILE_KEPT_MS = 5 * 60_000;

/** @param {Circle} circle */
export function openDownloads(circle) {
  const buttons = ['standings', 'history'].map((what) =>
    button(what, t(`circle.download.${what}`), () => download(circle, what).catch(showError), 'large'),
  );
  openDialog({ title: t('circle.more.download'), content: [h('p', null, t('circle.download.about')), buttons] });
}

/**
 * A plain link can't carry the token.
 * @param {Circle} circle
 * @param {string} what
 */
async function download(circle, what) {
  // Where the decimal mark is a comma, Excel expects semicolons.
  const query = (1.5).toLocaleString(navigator.language).includes(',') ? '?separator=semicolon' : '';
  const href = URL.createObjectURL(await circle.api(`/${what}.csv${query}`, { asFile: true }));
  h('a', { href, download: `${circle.page.title} - ${t(`circle.view.${what}`)}.csv` }).click();
  setTimeout(() => URL.revokeObjectURL(href), FILE_KEPT_MS);
}
