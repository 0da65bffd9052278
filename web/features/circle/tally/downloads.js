import { openDialog } from '../../../lib/dialog.js';
import { h } from '../../../lib/dom.js';
import { showError } from '../../../lib/errors.js';
import { needTexts, t } from '../../../lib/i18n.js';
import { button } from '../../../lib/widgets.js';
import { saveFile } from '../../../ui/download.js';

/** @import { Circle } from '../../../net/circle/circle.js' */

needTexts('circle');

/** @param {Circle} circle */
export function openDownloads(circle) {
  const { seasons = [], settings, has_night } = circle.page;
  const files = {
    standings: true,
    history: true,
    seasons: seasons.length > 0,
    ladder: settings.ladder,
    night: has_night,
  };
  const buttons = Object.entries(files)
    .flatMap(([what, exists]) => (exists ? what : []))
    .map((what) => button(what, t(`circle.download.${what}`), () => download(circle, what).catch(showError), 'large'));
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
  const file = await circle.api(`/${what}.csv${query}`, { asFile: true });
  await saveFile(file, `${circle.page.title} - ${t(`circle.view.${what}`)}.csv`);
}
