/** The menu's switches that concern only this device. */

import { t } from '../lib/i18n.js';
import { localChoices } from '../lib/widgets.js';
import { isMuted, setMuted } from '../table/sound.js';
import { hasCompany } from './company.js';
import { isCoverOn, setCoverOn } from './cover.js';
import { areReactionsOn, setReactionsOn } from './reactions.js';

/** @param {boolean} on */
const onOrOff = (on) => t(on ? 'common.on' : 'common.off');

/**
 * @param {'cover' | 'sound' | 'reactions'} key
 * @param {boolean} value
 * @param {(on: boolean) => unknown} choose
 */
const deviceSwitch = (key, value, choose) =>
  localChoices({ key, title: t(`menu.${key}`), values: [true, false], value, label: onOrOff, choose });

/** @param {import('./room.js').Room} room */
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
