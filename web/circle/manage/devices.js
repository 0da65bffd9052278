/** A member's devices, and the private link that adds one. */

import { confirmed, openDialog } from '../../lib/dialog.js';
import { h } from '../../lib/dom.js';
import { showError } from '../../lib/errors.js';
import { t } from '../../lib/i18n.js';
import { button, note, row, withNames } from '../../lib/widgets.js';
import { linkBox, linkTo } from '../../room/share.js';
import { dayText } from '../dates.js';
import { list } from '../parts.js';

/** @import { DeviceInfo } from '../../protocol.js' */
/** @import { Circle } from '../circle.js' */

/**
 * @param {Circle} circle
 * @param {number} member
 */
export function devices(circle, member) {
  const line = (/** @type {DeviceInfo} */ device) => [
    h(
      'b',
      null,
      device.label || t('circle.device'),
      device.id === circle.page.you.device && ` (${t('circle.device.this')})`,
    ),
    note(t('circle.device.seen', { day: dayText(device.seen_at ?? device.added_at) })),
    row(button(`sign-out-${device.id}`, t('circle.sign_out'), () => signOut(circle, device))),
  ];
  const own = circle.page.devices.filter((device) => device.member === member);
  return [
    h('h3', null, t('circle.devices')),
    own.length > 0 && list(own.map(line)),
    button('link', t('circle.link'), () => makeLink(circle, member).catch(showError)),
  ];
}

/**
 * @param {Circle} circle
 * @param {DeviceInfo} device
 */
async function signOut(circle, { id, member }) {
  const isThis = id === circle.page.you.device;
  const isLastWayIn = circle.page.devices.length === 1 && circle.page.members.length === 1 && !circle.page.you.has_link;
  const text = [
    withNames(isThis ? 'circle.sign_out.this' : 'circle.sign_out.another', { name: circle.nameOf(member) }),
    isLastWayIn && h('b', null, ' ', t('circle.sign_out.last')),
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
  const mayReplace = member !== circle.me.member || circle.page.you.has_link;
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
