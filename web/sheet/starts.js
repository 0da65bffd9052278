/** The sheets that the editor can start from: the named ones, those of this device, and one from a link. */

import { confirmed } from '../lib/dialog.js';
import { h, redraw } from '../lib/dom.js';
import { usualRules } from '../lib/house.js';
import { needTexts, t } from '../lib/i18n.js';
import { differences } from '../lib/sheet/differences.js';
import { choices, fold } from '../lib/widgets.js';
import { form, textField } from '../ui/form.js';
import { sheetIn } from './link.js';
import { readSheet } from './reading.js';
import { isAlike, savedSheets, saveSheet } from './saved.js';
import { summary } from './summary.js';

/** @import { Config, Sheet } from '../protocol.js' */

needTexts('sheet');

/**
 * @param {Config} config
 * @param {(start: Sheet) => Promise<unknown>} startFrom
 */
export function startRow(config, startFrom) {
  /** @type {Map<string, Sheet>} */
  const starts = new Map(config.sheets);
  const nameOf = (/** @type {Sheet} */ rules) => [...starts].find(([, start]) => isAlike(start, rules))?.[0];
  const own = [...savedSheets(), usualRules(config.team_choices)];
  for (const [index, sheet] of own.entries()) if (!nameOf(sheet)) starts.set(String(index), sheet);
  /** @param {string} name a named sheet's, or an index of `own` */
  function label(name) {
    const sheet = own[Number(name)];
    return sheet
      ? (sheet.name ?? t('sheet.start.saved', { rule: differences({ rules: sheet, size: 0 })[0] }))
      : t(`preset.${name}`);
  }
  /** @type {Sheet} */
  let current = {};

  /** One tap must not wipe out a sheet that took minutes to make. @param {Sheet} start */
  async function replace(start) {
    const question = { title: t('sheet.start'), text: t('sheet.start.replace'), yes: t('sheet.start.yes') };
    const isOwn = !config.sheets.some(([, named]) => isAlike(named, current));
    if (isOwn && !(await confirmed(question))) return;
    if (isOwn) saveSheet(current);
    await startFrom(start);
  }

  const link = textField(t('sheet.paste'), { autocomplete: 'off' });
  /** @param {string} text */
  async function paste(text) {
    const sheet = sheetIn(text);
    if (!sheet) return link.complain(t('sheet.damaged'));
    await replace((await readSheet(sheet)).rules);
  }
  const pasting = form(() => link.submit(paste), link.element, h('button', { class: 'button' }, t('sheet.paste.use')));

  const [heading, list] = [h('span'), h('div')];
  const element = fold('sheet-start', heading, list, pasting);
  const choose = (/** @type {string} */ name) => name !== nameOf(current) && replace(starts.get(name) ?? {});

  /** @param {Sheet} rules */
  function show(rules) {
    const [value, title] = [nameOf((current = rules)), t('sheet.start')];
    redraw(heading, summary(title, value ? label(value) : (rules.name ?? t('sheet.start.own')), false));
    redraw(list, choices({ key: 'start', title, values: [...starts.keys()], value, label, choose, look: 'list' }));
  }
  return { element, show };
}
