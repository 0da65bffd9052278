/** The ways to hand a sheet on: on paper, and as a link. */

import { rulesContent } from '../game/words/rules-card.js';
import { openDialog } from '../lib/dialog.js';
import { h } from '../lib/dom.js';
import { showError } from '../lib/errors.js';
import { needTexts, t } from '../lib/i18n.js';
import { adoptSheet } from '../lib/sheet/adopt.js';
import { button, note, row } from '../lib/widgets.js';
import { linkBox, linkTo } from '../ui/share.js';
import { sheetPath } from './link.js';
import { printSheet } from './print.js';
import { readSheet } from './reading.js';

/** @typedef {{rules: import('../protocol.js').Sheet, size: number}} Kept */

needTexts('sheet');

/** @param {Kept} sheet */
async function sendSheet({ rules }) {
  const content = [note(t('sheet.send.about')), linkBox(await linkTo(sheetPath(rules)), false)];
  openDialog({ title: t('sheet.send'), content });
}

/** @param {() => Promise<Kept | undefined> | Kept} latest */
export function sheetButtons(latest) {
  /** @param {(sheet: Kept) => Promise<unknown>} use */
  const withSheet = (use) => () =>
    Promise.resolve(latest())
      .then((sheet) => sheet && use(sheet))
      .catch(showError);
  return row(
    button('print', t('sheet.print'), withSheet(printSheet)),
    button('send', t('sheet.send'), withSheet(sendSheet)),
  );
}

/** Shows a sheet to someone who only reads it. @param {Kept} sheet */
export async function openSheet(sheet) {
  const [{ powers }] = await Promise.all([readSheet(sheet.rules), adoptSheet(sheet.rules)]);
  const content = [
    sheetButtons(() => sheet),
    h('div', { class: 'stack rules-card' }, rulesContent({ ...sheet, powers })),
  ];
  openDialog({ title: sheet.rules.name ?? t('sheet.title'), content });
}
