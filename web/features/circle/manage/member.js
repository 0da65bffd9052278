/** What can be done about one member: by themselves, or by an organiser. */

import { confirmed } from '../../../lib/dialog.js';
import { h } from '../../../lib/dom.js';
import { showError } from '../../../lib/errors.js';
import { t } from '../../../lib/i18n.js';
import { navigate } from '../../../lib/navigation.js';
import { toast } from '../../../lib/toast.js';
import { button, nameText, note, withNames } from '../../../lib/widgets.js';
import { reopen } from '../../../net/circle/circle.js';
import { setAside } from '../../../net/circle/memberships.js';
import { askForText, byName, circleDialog, countText } from '../parts/parts.js';
import { provisionalNote } from '../parts/provisional.js';
import { addMemberButton } from './add-member.js';
import { devices } from './devices.js';
import { vouchControl } from './vouch.js';

/** @import { CircleAction, Standing } from '../../../protocol.js' */
/** @import { Circle } from '../../../net/circle/circle.js' */

/**
 * @param {Circle} circle
 * @param {Standing} member
 */
const hasLeft = (circle, { id }) => circle.page.former.some((member) => member.id === id);

/**
 * @param {Circle} circle
 * @param {number} id
 */
const isOnlyOrganiser = (circle, id) =>
  circle.page.members.every((member) => !!member.organiser === (member.id === id));

/**
 * @param {Circle} circle
 * @param {Standing} member
 */
function roleText(circle, member) {
  if (hasLeft(circle, member)) return t('circle.former');
  if (member.organiser) return t('circle.role.organiser');
  if (member.no_device) return t('circle.role.no_device');
  return t(member.known ? 'circle.role.member' : 'circle.role.new');
}

/**
 * @param {Circle} circle
 * @param {Standing} member
 * @param {() => unknown} onclick
 */
const memberButton = (circle, member, onclick) =>
  button(
    `member-${member.id}`,
    h(
      'span',
      null,
      nameText(circle.nameOf(member.id)),
      h('small', null, roleText(circle, member), ' · ', countText(member)),
    ),
    onclick,
  );

/** @param {Circle} circle */
export const openMembers = (circle) =>
  circleDialog(circle, t('circle.more.members'), () => {
    const everyone = [...byName(circle.page.members), ...byName(circle.page.former.filter(({ name }) => name))];
    if (!circle.may('organise')) return undefined;
    const lines = everyone.map((member) => memberButton(circle, member, () => openMember(circle, member.id)));
    return [lines, addMemberButton(circle)];
  });

/**
 * @param {Circle} circle
 * @param {number} id
 */
export const openMember = (circle, id) =>
  circleDialog(circle, t(id === circle.me.member ? 'circle.more.you' : 'circle.role.member'), () => {
    const member = circle.member(id);
    if (!member?.name || !(circle.may('organise') || id === circle.me.member)) return undefined;
    const heading = h('div', null, h('h3', null, nameText(member.name)), note(roleText(circle, member)));
    const merge = circle.may('organise') && button('merge', t('circle.merge'), () => chooseTwin(circle, id));
    if (hasLeft(circle, member))
      return [heading, merge, askingButton(circle, 'erase_former', { type: 'remove', member: id, erase: true })];
    const on = !member.organiser;
    return [
      heading,
      vouchControl(circle, id),
      circle.may('own_affairs') && [
        button('rename', t('circle.rename'), () => rename(circle, id)),
        circle.page.unclaimed.length > 0 && button('claim', t('circle.claim'), () => chooseTallyLine(circle, id)),
      ],
      circle.may('organise') &&
        !isOnlyOrganiser(circle, id) &&
        askingButton(circle, on ? 'promote' : 'demote', { type: 'set_organiser', member: id, on }),
      merge,
      ...devices(circle, id),
      ...membership(circle, id),
    ];
  });

/**
 * @param {Circle} circle
 * @param {number} id
 */
function membership(circle, id) {
  const isMe = id === circle.me.member;
  if (isMe && !circle.may('own_affairs')) return [provisionalNote(circle)];
  return [h('h3', null, t('circle.membership')), ...(isMe ? leaveButtons(circle) : removeButtons(circle, id))];
}

/**
 * Asks with the texts `circle.KEY` and `circle.KEY.about`.
 * @param {string} key
 * @param {Record<string, string>} names
 */
const agreesTo = (key, names) =>
  confirmed({ title: t(`circle.${key}`), text: withNames(`circle.${key}.about`, names), yes: t(`circle.${key}`) });

/**
 * A button that asks before it acts.
 * @param {Circle} circle
 * @param {string} key
 * @param {CircleAction & {member: number}} action
 */
function askingButton(circle, key, action) {
  const run = async () => (await agreesTo(key, { name: circle.nameOf(action.member) })) && circle.attempt(action);
  return button(key, t(`circle.${key}`), run, action.type === 'remove' ? 'danger' : '');
}

/**
 * @param {Circle} circle
 * @param {number} member
 */
const removeButtons = (circle, member) => [
  askingButton(circle, 'remove', { type: 'remove', member }),
  askingButton(circle, 'remove_erase', { type: 'remove', member, erase: true }),
];

/** @param {Circle} circle */
function leaveButtons(circle) {
  /** @param {'leave' | 'leave_erase'} key */
  async function leave(key) {
    const { member, token } = circle.me;
    const isLast = circle.page.members.length === 1;
    const restorable = isLast && circle.may('organise');
    const text = isLast
      ? [h('b', null, t('circle.leave.last')), restorable && [' ', t('circle.leave.last.undo')]]
      : [
          withNames(`circle.${key}.about`, { name: circle.nameOf(member) }),
          isOnlyOrganiser(circle, member) && h('b', null, ' ', t('circle.leave.organiser')),
        ];
    if (!(await confirmed({ title: t(`circle.${key}`), text, yes: t(`circle.${key}`) }))) return;
    await circle.api('/actions', { body: { type: 'remove', member, erase: key === 'leave_erase' } });
    setAside(token, { name: '', restorable });
    if (circle.people.length > 1) reopen(circle.code);
    else navigate('/');
  }
  return /** @type {const} */ (['leave', 'leave_erase']).map((key) =>
    button(key, t(`circle.${key}`), () => leave(key).catch(showError), 'danger'),
  );
}

/**
 * @param {Circle} circle
 * @param {number} member
 */
const rename = (circle, member) =>
  askForText({ title: t('circle.rename'), label: t('circle.column.name'), value: circle.nameOf(member) }, (name) =>
    circle.act({ type: 'rename', member, name }),
  );

/**
 * @param {Circle} circle
 * @param {number} member
 */
function chooseTwin(circle, member) {
  const name = circle.nameOf(member);
  const merge = async (/** @type {number} */ into) =>
    (await agreesTo('merge', { name, twin: circle.nameOf(into) })) && circle.attempt({ type: 'merge', member, into });
  circleDialog(circle, t('circle.merge'), () => {
    if (!circle.member(member)) return undefined;
    const others = byName(circle.page.members).filter(({ id }) => id !== member);
    return [
      h('p', null, withNames('circle.merge.choose', { name })),
      others.map((twin) => memberButton(circle, twin, () => merge(twin.id))),
    ];
  });
}

/**
 * @param {Circle} circle
 * @param {number} member
 */
function chooseTallyLine(circle, member) {
  /** @param {string} line the name on it */
  async function claim(line) {
    const agreed = await agreesTo(circle.may('vouch') ? 'claim' : 'ask_line', { name: circle.nameOf(member), line });
    if (!agreed || !(await circle.attempt({ type: 'claim_tally', name: line, member }))) return;
    dialog.close();
    if (circle.page.unclaimed.some(({ name }) => name === line)) toast(withNames('circle.claim.waits', { line }));
  }
  const dialog = circleDialog(circle, t('circle.claim'), () =>
    circle.page.unclaimed.map((line, i) =>
      button(`line-${i}`, h('span', null, nameText(line.name), h('small', null, countText(line))), () =>
        claim(line.name),
      ),
    ),
  );
}
