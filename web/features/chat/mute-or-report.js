/** Muting a person on this device, and reporting a name or a line to whoever runs the server. */
import { confirmed } from '../../lib/dialog.js';
import { h } from '../../lib/dom.js';
import { showError } from '../../lib/errors.js';
import { needTexts, t } from '../../lib/i18n.js';
import { allSeats, pegIcon } from '../../lib/players.js';
import { needStyles } from '../../lib/styles.js';
import { amongStrangers } from '../../lib/table-kind.js';
import { toast } from '../../lib/toast.js';
import { nameText, note, row } from '../../lib/widgets.js';
import { api } from '../../net/api.js';
import { avoidTable } from '../../net/avoided.js';
import { isPersonMuted, setPersonMuted } from '../../net/room/muted.js';
import { personName } from '../../net/room/roles.js';
import { liveDialog } from '../../ui/live-dialog.js';
import { messageText } from './chat-lines.js';

/** @import { Colour } from '../../protocol.js' */
/** @import { Room } from '../../net/room/room.js' */

needStyles(import.meta.url, 'mute-or-report.css');
needTexts('menu', 'strangers');
/** @typedef {{member: number, name: string, colour?: Colour}} Other someone who has left has no colour */
/** @typedef {{member: number} | {line: number}} Subject */

/** @type {WeakMap<Room, Set<string>>} what has been reported on this visit, so that its button can say so */
const reported = new WeakMap();

/** Play now never takes anyone back to someone whom they have muted or reported. @param {Room} room */
const keepAway = ({ code, view }) => amongStrangers(view.table) && avoidTable(code);

/** The people on other devices: those who sit here, then those whose lines remain. @param {Room} room */
function othersAt({ view: { table, chat = {} }, people }) {
  /** @type {Map<number, Other>} */
  const others = new Map();
  for (const seat of allSeats(table)) {
    const { member, colour } = table.seats[seat] ?? {};
    if (member !== undefined) others.set(member, { member, colour, name: personName(table, seat) });
  }
  for (const { member, name } of Object.values(chat))
    if (member !== undefined && !others.has(member)) others.set(member, { member, name });
  return [...others.values()].filter(({ member }) => people.every(({ view }) => view.you?.member !== member));
}

/**
 * @param {string} key
 * @param {string} label
 * @param {string} about what a screen reader hears after the label
 * @param {(() => unknown) | undefined} onclick
 */
const actionButton = (key, label, about, onclick) =>
  h(
    'button',
    { class: 'button', 'data-key': key, 'aria-label': `${label}: ${about}`, 'aria-disabled': !onclick, onclick },
    label,
  );

/** @param {Room} room @param {Subject} subject @param {string} text the name or the line */
function reportButton(room, subject, text) {
  const key = `report-${Object.entries(subject).flat().join('-')}`;
  const label = t('line' in subject ? 'report.line' : 'report.name');
  const done = reported.get(room) ?? new Set();
  reported.set(room, done);

  async function report() {
    const question = [h('q', { class: 'reported' }, messageText(text)), t('report.about')];
    if (!(await confirmed({ title: label, text: question, yes: t('report.yes') }))) return;
    keepAway(room);
    try {
      await api(`tables/${room.code}/reports`, { body: subject });
    } catch (/** @type {any} */ error) {
      return error.code === 'not_found' ? toast(t('report.gone')) : showError(error);
    }
    done.add(`${key} ${text}`);
    toast(t('report.thanks'));
    room.refresh();
  }

  return done.has(`${key} ${text}`)
    ? actionButton(key, t('report.done'), text, undefined)
    : actionButton(key, label, text, report);
}

/** @param {Room} room @param {Other} other */
function personSection(room, { member, name, colour }) {
  const muted = isPersonMuted(room.code, member);
  const lines = Object.entries(room.view.chat ?? {}).filter(([, line]) => line.member === member);
  const toggle = () => {
    setPersonMuted(room.code, member, !muted);
    if (!muted) keepAway(room);
    room.refresh();
  };
  return h(
    'section',
    { class: 'other-person' },
    h('h3', null, colour && pegIcon(colour), ' ', nameText(name)),
    row(
      actionButton(`mute-${member}`, t(muted ? 'mute.off' : 'mute.on'), name, toggle),
      colour && reportButton(room, { member }, name),
    ),
    muted && note(t('mute.is_on')),
    !muted &&
      lines.map(([seq, { text }]) =>
        h(
          'div',
          { class: 'other-line' },
          h('p', null, messageText(text)),
          reportButton(room, { line: Number(seq) }, text),
        ),
      ),
  );
}

/** @param {Room} room */
export function openMuteOrReport(room) {
  liveDialog(room, t('menu.mute'), () => {
    const others = othersAt(room);
    return [note(t(others.length > 0 ? 'mute.about' : 'mute.nobody')), others.map((each) => personSection(room, each))];
  });
}
