/** How a device is named, so that two of the same make can be told apart. */

import { h } from '../../../lib/dom.js';
import { listText, t } from '../../../lib/i18n.js';
import { nameText, withNames } from '../../../lib/widgets.js';
import { nameList } from './parts.js';

/** @import { DeviceInfo } from '../../../protocol.js' */

/**
 * A browser that translated the word would make two screens disagree.
 * @param {string} word
 */
export const wordText = (word) => h('b', { class: 'circle-word', translate: 'no' }, word);

/** @param {string | undefined} word */
export const checkWord = (word) => word && h('span', null, t('circle.word'), ' ', wordText(word));

/**
 * "iPad, Safari · PIANO".
 * @param {DeviceInfo} device
 */
export const deviceName = ({ label, word }) =>
  h('span', null, label ? nameText(label) : t('circle.device'), word && [' · ', wordText(word)]);

/**
 * What signing a device out does, and to whom.
 * @param {DeviceInfo} device
 * @param {(member: number) => string} nameOf
 * @param {boolean} [isThis]
 */
export function signOutWarning(device, nameOf, isThis) {
  const { member, from_table, shared_with = [], spared = [] } = device;
  const name = nameOf(member);
  if (from_table) return [withNames('circle.sign_out.seat', { name })];
  const others = shared_with.filter((other) => !spared.includes(other));
  const everyone = listText([member, ...others].map(nameOf));
  const names = (/** @type {string} */ key, /** @type {number[]} */ members) =>
    h('b', null, t(key), ' ', nameList(members.map(nameOf)), '. ');
  return [
    deviceName(device),
    h('br'),
    others.length > 0 && names('circle.sign_out.shared', [member, ...others]),
    withNames(isThis ? 'circle.sign_out.this' : 'circle.sign_out.another', { name: everyone }),
    ' ',
    device.stops_links && `${t('circle.sign_out.links')} `,
    spared.length > 0 && names('circle.sign_out.spared', spared),
  ];
}
