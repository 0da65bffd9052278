/** The menu's switches that concern only this device. */

import { isMuted, setMuted } from '../../game/board/sound.js';
import { needTexts, t } from '../../lib/i18n.js';
import { localChoices } from '../../lib/widgets.js';
import { hasCompany, isCoverOn, setCoverOn } from '../../net/room/company.js';
import { areReactionsOn, setReactionsOn } from '../../net/room/muted.js';

needTexts('menu');

/** @param {boolean} on */
const onOrOff = (on) => t(on ? 'common.on' : 'common.off');

/**
 * @param {'cover' | 'sound' | 'reactions'} key
 * @param {boolean} value
 * @param {(on: boolean) => unknown} choose
 */
const deviceSwitch = (key, value, choose) =>
  localChoices({ key, title: t(`menu.${key}`), values: [true, false], value, label: onOrOff, choose });

/** @param {import('../../net/room/room.js').Room} room */
export const deviceSwitches = (room) => [
  hasCompany(room) &&
    deviceSwitch('cover', isCoverOn(), (on) => {
      setCoverOn(on);
      room.refresh();
    }),
  deviceSwitch('sound', !isMuted(), (on) => setMuted(!on)),
  (room.view.table.spectators > 0 || !areReactionsOn()) &&
    deviceSwitch('reactions', areReactionsOn(), (on) => {
      setReactionsOn(on);
      room.refresh();
    }),
];
