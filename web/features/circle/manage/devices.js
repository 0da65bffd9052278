/** All that can open the circle as one member: their devices, a kept table's seat, and their private link. */

import { dayText } from '../../../lib/dates.js';
import { confirmed, openDialog } from '../../../lib/dialog.js';
import { h } from '../../../lib/dom.js';
import { showError } from '../../../lib/errors.js';
import { t } from '../../../lib/i18n.js';
import { button, list, note, row, withNames } from '../../../lib/widgets.js';
import { linkBox, linkTo } from '../../../ui/share.js';
import { deviceName, signOutWarning } from '../parts/device-words.js';
import { nameList } from '../parts/parts.js';

/** @import { DeviceInfo, LinkInfo } from '../../../protocol.js' */
/** @import { Circle } from '../../../net/circle/circle.js' */

/**
 * @param {Circle} circle
 * @param {number} member
 */
const mayManage = (circle, member) => circle.may(member === circle.me.member ? 'own_affairs' : 'organise');

/**
 * @param {Circle} circle
 * @param {number} member
 */
export function devices(circle, member) {
  const { devices, links = [] } = circle.page;
  const lines = [
    ...devices.filter((device) => device.member === member).map((device) => deviceLine(circle, device)),
    ...links.filter((link) => link.member === member).map((link) => linkLine(circle, link)),
  ];
  return [
    h('h3', null, t('circle.devices')),
    lines.length > 0 && list(lines),
    mayManage(circle, member) && button('link', t('circle.link'), () => makeLink(circle, member).catch(showError)),
  ];
}

/**
 * A button that a screen reader reads with the name of its line.
 * @param {number} id of the device or link
 * @param {string} key
 * @param {() => unknown} run
 * @param {string} [label]
 */
function lineButton(id, key, run, label = t(`circle.${key}`)) {
  const control = button(`${key}-${id}`, label, run);
  control.setAttribute('aria-describedby', `way-in-${id}`);
  return control;
}

/**
 * @param {number} id
 * @param {...import('../../../lib/dom.js').Child} name
 */
const lineName = (id, ...name) => h('b', { id: `way-in-${id}` }, ...name);

/**
 * @param {Circle} circle
 * @param {DeviceInfo} device
 */
function deviceLine(circle, device) {
  const { id, member, added_at, seen_at, provisional_until, shared_with = [], spared = [] } = device;
  const confirm = () => circle.attempt({ type: 'confirm_device', device: id });
  const controls = [
    provisional_until !== undefined && mayManage(circle, member) && lineButton(id, 'confirm', confirm),
    device.may_sign_out && lineButton(id, 'sign_out', () => signOut(circle, id)),
    device.may_sign_out && shared_with.length > spared.length && aloneButton(circle, device),
  ].filter(Boolean);
  const buttons = controls.length > 0 && row(controls);
  if (device.from_table) return [lineName(id, t('circle.device.seat')), note(t('circle.device.seat.about')), buttons];
  return [
    lineName(id, deviceName(device), circle.isThisDevice(id) && ` (${t('circle.device.this')})`),
    note(t('circle.device.dates', { added: dayText(added_at), seen: dayText(seen_at ?? added_at) })),
    shared_with.length > 0 && note([t('circle.device.shared'), ' ', nameList(shared_with.map(circle.nameOf))]),
    provisional_until !== undefined && note(t('circle.device.provisional')),
    buttons,
  ];
}

/**
 * For someone who has borrowed a device, and leaves it to its owners.
 * @param {Circle} circle
 * @param {DeviceInfo} device
 */
function aloneButton(circle, device) {
  const { id, member } = device;
  const name = circle.nameOf(member);
  const label = t('circle.sign_out.alone', { name });
  async function signOutAlone() {
    const text = [deviceName(device), h('br'), withNames('circle.sign_out.alone.about', { name })];
    if (await confirmed({ title: t('circle.sign_out'), text, yes: label }))
      await circle.attempt({ type: 'sign_out_alone', device: id });
  }
  return lineButton(id, 'sign_out.alone', signOutAlone, label);
}

/**
 * @param {Circle} circle
 * @param {LinkInfo} link
 */
function linkLine(circle, { id, member }) {
  async function revoke() {
    const text = withNames('circle.revoke.about', { name: circle.nameOf(member) });
    if (await confirmed({ title: t('circle.revoke'), text, yes: t('circle.revoke') }))
      await circle.attempt({ type: 'sign_out', device: id });
  }
  return [
    lineName(id, t('circle.device.link')),
    note(withNames('circle.device.link.about', { name: circle.nameOf(member) })),
    mayManage(circle, member) && row(lineButton(id, 'revoke', revoke)),
  ];
}

/**
 * @param {Circle} circle
 * @param {number} id
 */
async function signOut(circle, id) {
  const { devices, members, you } = circle.page;
  const device = devices.find((each) => each.id === id);
  if (!device) return;
  const isThis = circle.isThisDevice(id);
  const isAllHere = members.length === circle.people.length && devices.every((each) => circle.isThisDevice(each.id));
  const text = [
    signOutWarning(device, circle.nameOf, isThis),
    isAllHere && !you.has_link && h('b', null, ' ', t('circle.sign_out.last')),
  ];
  if (await confirmed({ title: t('circle.sign_out'), text, yes: t('circle.sign_out') }))
    await circle.attempt({ type: 'sign_out', device: id });
}

/**
 * @param {Circle} circle
 * @param {number} member
 */
async function makeLink(circle, member) {
  const name = circle.nameOf(member);
  const title = t('circle.link');
  const mayReplace = circle.page.links?.some((link) => link.member === member);
  const question = {
    title,
    text: withNames('circle.link.replaces', { name }),
    yes: t('circle.link.make'),
    look: 'primary',
  };
  if (mayReplace && !(await confirmed(question))) return;
  const { pass } = await circle.api('/links', { body: { member } });
  const link = await linkTo(`/c/${circle.code}#pass=${pass}`);
  openDialog({ title, content: [h('p', null, withNames('circle.link.about', { name })), linkBox(link, true)] });
  await circle.refresh();
}
