/** The banners about letting people and devices in. Most evenings have none, so they load when the first is due. */

import { deviceBanners } from './devices.js';
import { MixUps } from './mix-ups.js';
import { requestBanners } from './requests.js';
import { waitingBanners } from './waiting.js';

/** @param {import('../../net/room/room.js').Room} room */
export function admissionBanners(room) {
  const mixUps = new MixUps();
  return {
    /** @param {HTMLElement[]} fromCircle */
    list: (fromCircle) => [
      ...deviceBanners(room, fromCircle),
      ...requestBanners(room, mixUps),
      ...waitingBanners(room),
    ],
    /** @param {HTMLElement[]} banners all that are shown, in their order */
    follow: (banners) => mixUps.follow(banners, room.view.table.requests),
  };
}
