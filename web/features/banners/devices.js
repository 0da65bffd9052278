/** Tells a player that someone else has let a device in under their name. */

import { needTexts, t } from '../../lib/i18n.js';
import { button } from '../../lib/widgets.js';
import { playersHere } from '../../net/room/roles.js';
import { addressee, banner } from '../../ui/banner.js';

/** @import { Person } from '../../net/room/people.js' */
/** @import { Room } from '../../net/room/room.js' */

needTexts('banners');

/**
 * Where a circle asks a person the same, its banner takes the place of the table's.
 * @param {Room} room
 * @param {HTMLElement[]} fromCircle
 */
export const deviceBanners = (room, fromCircle) =>
  playersHere(room).map(
    (person) =>
      fromCircle.find(({ dataset }) => dataset.deviceOf === `${person.view.you?.member}`) ?? deviceBanner(room, person),
  );

/**
 * Nothing tells two new devices apart, so the banner counts them and the answer is for all.
 * @param {Room} room
 * @param {Person} person
 */
function deviceBanner(room, person) {
  const { member, provisional, devices = [] } = person.view.you ?? {};
  const ids = devices.filter((device) => device.provisional).map(({ id }) => id);
  const count = ids.length;
  if (provisional || count === 0) return undefined;
  const answer = (/** @type {string} */ label, /** @type {'confirm_device' | 'sign_out_device'} */ type) =>
    button([member, type, ...ids].join('-'), label, () =>
      Promise.all(ids.map((device) => person.attempt({ type, device }))),
    );
  return banner(
    [addressee(room, person), t('banner.device', { count })],
    answer(t('banner.device.mine', { count }), 'confirm_device'),
    answer(t('banner.device.not_mine', { count }), 'sign_out_device'),
  );
}
