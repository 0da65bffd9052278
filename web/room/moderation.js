import { whenLoaded } from '../lib/navigation.js';
import { isAnyoneMuted } from './muted.js';

/**
 * Opens muting and reporting. It is offered where strangers can come, and wherever a mute can be undone.
 * @param {import('./room.js').Room} room
 */
export const muteOrReport = (room) =>
  (room.view.table.public || isAnyoneMuted(room.code)) &&
  (() => whenLoaded(import('../strangers/mute-or-report.js'), (part) => part.openMuteOrReport(room)));
