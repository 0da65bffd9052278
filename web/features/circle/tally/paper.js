/** Bringing in the tally that was kept on paper. The server reads it, typed or uploaded, and nothing is kept unseen. */

import { closeDialogs, openDialog } from '../../../lib/dialog.js';
import { h } from '../../../lib/dom.js';
import { showError } from '../../../lib/errors.js';
import { hasText, t } from '../../../lib/i18n.js';
import { nameKey } from '../../../lib/names.js';
import { toast } from '../../../lib/toast.js';
import { button, list, nameText, note, row, withNames } from '../../../lib/widgets.js';
import { form } from '../../../ui/form.js';
import { countText } from '../parts/parts.js';
import { columnChoice } from './columns.js';
import { tallyForm } from './typed.js';

/** @import { Tally, TallyColumns, TallyProblem, TallyReading } from '../../../protocol.js' */
/** @import { Circle } from '../../../net/circle/circle.js' */

const MOST_BYTES = 256 * 1024;

/** @param {Circle} circle */
export async function openPaperTally(circle) {
  /** @type {Tally | void} */
  const kept = await circle.api('/tally').catch(showError);
  if (!kept) return;
  const picker = h('input', { type: 'file', hidden: true, onchange: () => upload().catch(showError) });
  const replaces = kept.rows.length > 0;
  /** @type {HTMLElement | undefined} it outlasts its dialog, so that a stray tap loses no typing */
  let typed;

  async function upload() {
    const [file] = picker.files ?? [];
    if (!file) return;
    // A copy, so that what is kept is what was shown even if the file is saved again meanwhile.
    const bytes = file.size <= MOST_BYTES && new Blob([await file.arrayBuffer()]);
    picker.value = '';
    if (bytes) await preview(circle, bytes, { replaces, headerRows: 0 });
    else toast(t('circle.paper.too_large'));
  }

  const type = () => {
    typed ??= tallyForm(circle, kept, (file) => preview(circle, file, { replaces, headerRows: 1 }).catch(showError));
    openDialog({ title: t('circle.paper.type'), content: typed });
  };

  const cells = h('textarea', { rows: 8, dir: 'auto', spellcheck: 'false', 'aria-label': t('circle.paper.paste') });
  function paste() {
    const check = () => preview(circle, new Blob([cells.value]), { replaces, headerRows: 0 }).catch(showError);
    const content = form(
      check,
      note(t('circle.paper.paste.about')),
      cells,
      h('button', { class: 'button primary large' }, t('circle.paper.check')),
    );
    openDialog({ title: t('circle.paper.paste'), content });
  }

  openDialog({
    title: t('circle.more.paper'),
    content: [
      h('p', null, t('circle.paper.about')),
      button('type', t('circle.paper.type'), type, 'primary large'),
      button('paste', t('circle.paper.paste'), paste, 'large'),
      button('upload', t('circle.paper.upload'), () => picker.click(), 'large'),
      note(t('circle.paper.upload.about')),
      picker,
    ],
  });
}

/**
 * Says where a line goes, unless that is to a known member of its name.
 * @param {Circle} circle
 * @param {{name: string, member?: number}} line
 */
function ownerNote(circle, { name, member }) {
  if (member === undefined) return note(t('circle.paper.not_member'));
  const owner = circle.nameOf(member);
  const isNew = circle.page.members.some(({ id, known }) => id === member && !known);
  if (isNew) return note(withNames('circle.paper.to_unknown', { name: owner }));
  return nameKey(owner) !== nameKey(name) && note(withNames('circle.paper.to', { name: owner }));
}

/**
 * Shows what the server understood, and offers to keep it if nothing is wrong.
 * @param {Circle} circle
 * @param {Blob} file
 * @param {{replaces: boolean, headerRows: number, chosen?: TallyColumns}} options
 *   `headerRows` are rows of the file that the reader never saw, and so doesn't count
 */
async function preview(circle, file, { replaces, headerRows, chosen = {} }) {
  const query = Object.entries(chosen)
    .map((pair) => pair.join('='))
    .join('&');
  /** @type {TallyReading} */
  const reading = await circle.api(`/tally/preview?${query}`, { body: file });
  const { rows, skipped, skipped_names = [], problems } = reading;
  const readAs = (/** @type {TallyColumns} */ chosen) =>
    preview(circle, file, { replaces, headerRows, chosen }).then(dialog.close, showError);
  const columns = headerRows === 0 && columnChoice(reading, readAs);
  const skippedRow = (/** @type {number} */ at, /** @type {number} */ i) =>
    `${at - headerRows}${skipped_names[i] ? ` (${skipped_names[i]})` : ''}`;

  async function keep() {
    await circle.api(`/tally?${query}`, { body: file });
    await circle.refresh();
    closeDialogs();
    toast(t('circle.paper.kept'));
  }

  /** @param {TallyProblem} problem */
  const problemLine = ({ row, kind, value, message }) => [
    row > headerRows &&
      !['no_header', 'own_standings'].includes(kind) &&
      h('b', null, t('circle.paper.row', { number: row - headerRows }), ' '),
    hasText(`circle.problem.${kind}`) ? t(`circle.problem.${kind}`, { value }) : message,
  ];
  const lines = rows.map((line) => [
    h('b', null, nameText(line.name)),
    h('p', null, countText(line)),
    ownerNote(circle, line),
  ]);
  const back = button('back', t('circle.paper.back'), () => dialog.close());
  const content =
    problems.length > 0
      ? [
          h('p', { class: 'problem' }, t('circle.paper.problems')),
          list(problems.map(problemLine), 'sentences'),
          columns,
          back,
        ]
      : [
          h(
            'p',
            null,
            rows.length > 0 ? t('circle.paper.understood', { count: rows.length }) : t('circle.paper.empty'),
          ),
          rows.length > 0 && list(lines),
          skipped.length > 0 && note(t('circle.paper.skipped', { rows: skipped.map(skippedRow).join(', ') })),
          columns,
          reading.may_count_twice && h('p', { class: 'problem' }, t('circle.paper.twice')),
          replaces && h('p', { class: 'callout' }, t('circle.paper.replaces')),
          row(
            back,
            button('keep', t('circle.paper.keep'), () => keep().catch(showError), 'primary large'),
          ),
        ];
  const dialog = openDialog({ title: t('circle.paper.preview'), content });
}
