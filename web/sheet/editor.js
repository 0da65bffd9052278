/** The dialog in which a rule sheet is made. The server says which rules there are, and what a sheet comes to. */

import { openDialog } from '../lib/dialog.js';
import { h, redraw } from '../lib/dom.js';
import { showError } from '../lib/errors.js';
import { needTexts, t } from '../lib/i18n.js';
import { adoptSheet } from '../lib/sheet/adopt.js';
import { needStyles } from '../lib/styles.js';
import { toast } from '../lib/toast.js';
import { button, note, row } from '../lib/widgets.js';
import { getConfig } from '../net/api.js';
import { cardRows } from './card-rows.js';
import { sheetButtons } from './hand-on.js';
import { questionKeys, questionRows, WORDS } from './questions.js';
import { faultText, playablePart, readSheet } from './reading.js';
import { saveSheet } from './saved.js';
import { startRow } from './starts.js';

/** @import { Sheet } from '../protocol.js' */

needStyles(import.meta.url, 'editor.css');
needTexts('sheet');

/**
 * @typedef {object} Keeper whatever the sheet belongs to: a table, a circle or a link
 * @property {() => {rules: Sheet, size: number, teams?: number[], teamsNote?: Node | false, isLocked?: boolean} | undefined} now
 *   with no `teams` they are not asked, and a locked sheet asks nothing else. Nothing closes the editor
 * @property {(rules: Sheet) => Promise<unknown>} keep resolves once `now` has them, or has refused them
 * @property {string | false} [about] a word on whose sheet it is
 * @property {(onChange: () => void, until: AbortSignal) => void} [watch]
 */

/** @param {Keeper} keeper */
export async function openEditor(keeper) {
  const [config, first] = await Promise.all([getConfig(), readSheet(keeper.now()?.rules ?? {})]);
  let reading = first;
  /** The keeper's rules when they were last read. While `reading` has a fault, it is ahead of them. */
  let kept = JSON.stringify(keeper.now()?.rules);
  /** @type {Promise<unknown>} */
  let queue = Promise.resolve();
  const open = new AbortController();

  /** The rules are replaced whole, so each step waits for the one before it. @param {() => Promise<unknown>} step */
  const inTurn = (step) => (queue = queue.then(step).catch(showError).then(draw));

  /** Shows the keeper's rules if they have changed, or after a refusal. @param {boolean} [always] */
  async function follow(always) {
    const rules = keeper.now()?.rules ?? {};
    if (!always && JSON.stringify(rules) === kept) return;
    [kept, reading] = [JSON.stringify(rules), await readSheet(rules)];
  }

  /** @param {(rules: Sheet) => Sheet} edit @param {boolean} [isFreshStart] it puts another sheet in this one's place */
  async function apply(edit, isFreshStart) {
    const before = keeper.now()?.rules ?? {};
    reading = await readSheet(edit(reading.rules));
    const playable = reading.fault ? await playablePart(reading.rules, before) : reading;
    if (playable.fault) return;
    await keeper.keep(playable.rules);
    if (!isFreshStart) saveSheet(playable.rules, before);
    if (reading.fault) kept = JSON.stringify(keeper.now()?.rules);
    else await follow(JSON.stringify(keeper.now()?.rules) === kept);
  }

  /** @param {(rules: Sheet) => Sheet} edit */
  const change = (edit) => inTurn(() => apply(edit));

  /** @type {import('./card-rows.js').ChangeCard} */
  const changeCard = (rank, powers) =>
    inTurn(() => {
      const changes = powers(reading.cards[rank]);
      return apply((rules) => ({
        ...rules,
        cards: { ...rules.cards, [rank]: { ...rules.cards?.[rank], ...changes } },
      }));
    });
  /** @param {string} key @param {unknown} value */
  const changeKey = (key, value) => change((rules) => ({ ...rules, [key]: value }));
  const start = startRow(config, (from) => inTurn(() => apply(({ teams }) => ({ ...from, teams }), true)));

  const name = h('input', {
    id: 'sheet-name',
    value: first.rules.name,
    maxlength: config.title_length,
    autocomplete: 'off',
  });
  name.placeholder = t('sheet.name.example');
  name.addEventListener('change', () => changeKey('name', name.value));
  const naming = h('div', { class: 'field' }, h('label', { for: name.id }, t('sheet.name')), row(name));
  const [starts, rows, fault] = [
    h('div', { class: 'rule-list questions' }, start.element),
    h('div', { class: 'stack' }),
    h('p', { class: 'problem', role: 'alert' }),
  ];

  const about = note([t('sheet.about'), ' ', keeper.about]);

  let shownName = first.rules.name;

  async function draw() {
    const now = keeper.now();
    if (!now || open.signal.aborted) return open.signal.aborted || dialog.close();
    await adoptSheet(reading.rules);
    const values = { ...(now.teams && { teams: now.teams }), ...config.sheet_values };
    const ask = (/** @type {string[]} */ keys) =>
      questionRows(keys, { ...now, rules: reading.rules, values }, changeKey);
    about.hidden = starts.hidden = naming.hidden = Boolean(now.isLocked);
    // A name that was typed and could not be sent stays, for another try.
    if (shownName !== reading.rules.name && document.activeElement !== name) name.value = reading.rules.name ?? '';
    shownName = reading.rules.name;
    redraw(fault, reading.fault && t('sheet.unsaved', { fault: faultText(reading.fault) }));
    start.show(reading.rules);
    if (now.isLocked) return redraw(rows, note(t('reason.rules_locked')), now.teams && ask(['teams']));
    redraw(
      rows,
      h('h3', null, t('sheet.cards')),
      h('div', { class: 'rule-list' }, cardRows(reading, values, changeCard)),
      h('h3', null, t('sheet.questions')),
      ask(questionKeys(values)),
      h('h3', null, t('sheet.words')),
      ask(WORDS),
    );
  }

  /** A name that is still being typed, or a change on its way, belongs to the sheet too. */
  const latest = () => queue.then(() => keeper.now());

  function onClose() {
    if (name.value.trim() !== (reading.rules.name ?? '')) changeKey('name', name.value);
    open.abort();
    void latest().then((now) => {
      void adoptSheet(now?.rules);
      if (reading.fault) toast(t('sheet.discard', { fault: faultText(reading.fault) }));
    });
  }

  const done = button('done', t('common.done'), () => queue.then(dialog.close), 'primary');
  const content = [about, starts, rows, naming, sheetButtons(latest), done];
  const dialog = openDialog({ title: t('sheet.title'), content, onClose });
  dialog.element.classList.add('sheet-editor');
  dialog.element.querySelector('.dialog-body')?.after(fault);
  await draw();
  keeper.watch?.(() => inTurn(() => follow()), open.signal);
}
