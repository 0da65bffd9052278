/** Who changed what in the last 30 days, for an organiser to undo. */

import { momentText } from '../../../lib/dates.js';
import { confirmed, openDialog } from '../../../lib/dialog.js';
import { h, redraw } from '../../../lib/dom.js';
import { errorText } from '../../../lib/errors.js';
import { hasText, needTexts, t } from '../../../lib/i18n.js';
import { button, list, note, row, withNames } from '../../../lib/widgets.js';

/** @import { ChangeList, PastChange } from '../../../protocol.js' */
/** @import { Circle } from '../../../net/circle/circle.js' */

needTexts('circle');

const PAGE_LENGTH = 20;

/** @param {Circle} circle */
export function openChanges(circle) {
  const box = h('div', { class: 'stack' });
  const open = new AbortController();
  const content = [note(t('circle.changes.about')), box];
  const dialog = openDialog({ title: t('circle.more.changes'), content, onClose: () => open.abort() });
  /** @type {PastChange[]} */
  let changes = [];
  let length = PAGE_LENGTH;
  /** The version of the circle that the list shows, or is about to. */
  let shown = '';

  /** @param {import('../../../lib/dom.js').Child[]} children */
  function show(...children) {
    const hadFocus = box.contains(document.activeElement);
    redraw(box, ...children);
    if (hadFocus && !box.contains(document.activeElement)) box.parentElement?.focus({ preventScroll: true });
  }
  function draw() {
    const lines = changes.slice(0, length).map((change) => changeLine(circle, change));
    show(
      lines.length > 0 ? list(lines) : h('p', null, t('circle.changes.none')),
      changes.length > length && button('more', t('circle.changes.more'), showMore),
    );
  }
  function showMore() {
    length += PAGE_LENGTH;
    draw();
  }
  async function update() {
    if (!circle.may('organise')) return dialog.close();
    const wanted = circle.page.version;
    if (wanted === shown) return;
    shown = wanted;
    try {
      /** @type {ChangeList} */
      const answer = await circle.api('/changes');
      if (shown !== wanted) return;
      changes = answer.changes;
      draw();
    } catch (error) {
      if (shown !== wanted) return;
      shown = '';
      show(h('p', { role: 'alert' }, errorText(error)), button('retry', t('circle.retry'), update));
    }
  }
  circle.watch(update, open.signal);
}

/**
 * "Ann removed Bo."
 * @param {PastChange} change
 */
function sentence(change) {
  const words = Object.entries(change).map(([field, value]) => [field, String(value) || t('circle.erased')]);
  const names = Object.fromEntries(words);
  if (change.kind === 'configured') names.settings = change.settings.map(settingText).join(', ');
  const isOwn = change.by === (change.kind === 'gave_line' ? change.to : 'name' in change && change.name);
  const own = `circle.change.${change.kind}.own`;
  return withNames(isOwn && hasText(own) ? own : `circle.change.${change.kind}`, names);
}

/** @param {string} setting */
const settingText = (setting) => (hasText(`circle.setting.${setting}`) ? t(`circle.setting.${setting}`) : setting);

/**
 * @param {Circle} circle
 * @param {PastChange} change
 */
function changeLine(circle, change) {
  const { id, at, undone_by } = change;
  async function undo() {
    const text = [sentence(change), ' ', t('circle.undo.about')];
    if (await confirmed({ title: t('circle.undo'), text, yes: t('circle.undo.yes'), look: 'primary' }))
      await circle.attempt({ type: 'undo', change: id });
  }
  const control = button(`undo-${id}`, t('circle.undo'), undo);
  control.setAttribute('aria-describedby', `change-${id}`);
  return [
    h('p', { id: `change-${id}` }, sentence(change)),
    note(momentText(at)),
    undone_by === undefined
      ? row(control)
      : h('b', null, withNames('circle.undone', { name: undone_by || t('circle.erased') })),
  ];
}
