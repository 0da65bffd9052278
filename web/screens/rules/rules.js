/** The page that a sheet's link opens: the sheet, to read, print, change and play by. Without one it shows the device's latest sheet. */

import { newTableForm } from '../../features/new-table/new-table.js';
import { preferencesButton } from '../../features/preferences/button.js';
import { rulesContent } from '../../game/words/rules-card.js';
import { openDialog } from '../../lib/dialog.js';
import { h, redraw } from '../../lib/dom.js';
import { errorText, showError } from '../../lib/errors.js';
import { SIZES } from '../../lib/house.js';
import { needTexts, t } from '../../lib/i18n.js';
import { whenLoaded } from '../../lib/loading.js';
import { tabState, updateTabState } from '../../lib/navigation.js';
import { adoptSheet, isStandard } from '../../lib/sheet/adopt.js';
import { button, localChoices, note, panel } from '../../lib/widgets.js';
import { sheetButtons } from '../../sheet/hand-on.js';
import { sheetIn } from '../../sheet/link.js';
import { faultText, readSheet } from '../../sheet/reading.js';
import { savedSheets, saveSheet } from '../../sheet/saved.js';
import { focusIfEmpty } from '../../ui/form.js';
import { homeLink, pageLinks } from '../../ui/page-links.js';

/** @import { Sheet, SheetReading } from '../../protocol.js' */

needTexts('sheet');

/** The sheet in the address, or else why it can't be shown. @returns {Promise<SheetReading | string>} */
async function linkedSheet() {
  const sheet = location.hash.length > 1 ? sheetIn(location.hash) : (tabState().sheet ?? savedSheets()[0] ?? {});
  if (!sheet) return t('sheet.damaged');
  try {
    const reading = await readSheet({ ...sheet, teams: undefined });
    return reading.fault ? faultText(reading.fault) : reading;
  } catch (/** @type {any} */ error) {
    return error.code === 'bad_request' ? t('sheet.damaged') : errorText(error);
  }
}

/** @param {HTMLElement} root @param {AbortSignal} signal */
export async function showRules(root, signal) {
  const linked = await linkedSheet();
  if (signal.aborted) return;
  const main = h('main', { class: 'stack' });
  root.className = 'page';
  root.append(
    h('header', { class: 'masthead' }, h('h1', null, t('app.name'))),
    main,
    pageLinks(homeLink(), preferencesButton()),
  );
  if (typeof linked === 'string') return main.append(panel(t('sheet.title'), h('p', { class: 'problem' }, linked)));

  const sheet = { rules: linked.rules, size: SIZES[0] };
  const sizes = localChoices({
    key: 'board',
    title: t('sheet.board'),
    values: SIZES,
    value: sheet.size,
    label: String,
    choose: (size) => (sheet.size = size),
  });
  const tools = h(
    'div',
    { class: 'stack' },
    sheetButtons(() => sheet),
    sizes,
  );
  const [top, text] = [h('div', { class: 'stack' }), h('div', { class: 'columns rules-card' })];
  main.append(h('section', { class: 'panel' }, top, text, tools));

  /** @param {Sheet} rules */
  async function keep(rules) {
    updateTabState({ sheet: rules });
    await show(await readSheet(rules));
  }

  function change() {
    // The address would soon hold another sheet than the page shows.
    updateTabState({ sheet: sheet.rules }, '/rules');
    return whenLoaded(import('../../sheet/editor.js'), (it) =>
      it.openEditor({ now: () => sheet, keep }).catch(showError),
    );
  }

  function play() {
    saveSheet(sheet.rules);
    focusIfEmpty(openDialog({ title: t('sheet.play'), content: newTableForm(sheet.rules) }).element);
  }

  /** @param {SheetReading} reading */
  async function show({ rules, powers }) {
    sheet.rules = rules;
    await adoptSheet(rules);
    const [first, second] = isStandard(rules) ? ['', 'primary'] : ['primary', ''];
    redraw(
      top,
      h('h2', null, rules.name ?? t('sheet.title')),
      isStandard(rules) && note(t('sheet.standard')),
      h(
        'div',
        { class: 'row' },
        button('play', t('sheet.play'), play, first),
        button('change', t('sheet.change'), change, second),
      ),
    );
    redraw(text, rulesContent({ ...sheet, powers }));
  }
  await show(linked);
}
