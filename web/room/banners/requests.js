/** Banners that ask the host about people who want to be let in. */

import { confirmed } from '../../lib/dialog.js';
import { t } from '../../lib/i18n.js';
import { button, withNames } from '../../lib/widgets.js';
import { hostHere, personName } from '../roles.js';
import { banner, commandButton, passiveBanner } from './banner.js';

/** @import { Person } from '../people.js' */

/** @param {import('../room.js').Room} room */
export function requestBanners(room) {
  const host = hostHere(room);
  return host ? Object.keys(host.view.table.requests).map((id) => requestBanner(host, Number(id))) : [];
}

/**
 * @param {Person} host
 * @param {number} request
 */
function requestBanner(host, request) {
  const { table } = host.view;
  const { name, seat, kind } = table.requests[request];
  const answer = (/** @type {import('../../lib/dom.js').Child} */ label, /** @type {boolean} */ accept) =>
    commandButton(host, label, { type: 'answer_request', request, accept });
  const no = answer(t('banner.no'), false);
  const holder = personName(table, seat);

  if (kind === 'device') {
    const yes = answer(withNames('banner.claim.yes', { name: holder }), true);
    return banner(withNames('banner.claim', { name: holder }), yes, no);
  }
  if (kind === 'person') {
    const yes = button(`replace-${request}`, t('banner.request.yes'), () => replacePerson(host, request));
    return banner(withNames('banner.request', { name, holder }), yes, no);
  }
  const people = Object.values(table.seats).filter((player) => player.kind === 'human');
  return people.length < table.size
    ? banner(withNames('banner.request.bot', { name }), answer(t('banner.request.yes'), true), no)
    : passiveBanner(withNames('banner.request.no_seat', { name }), no);
}

/**
 * @param {Person} host
 * @param {number} request
 */
async function replacePerson(host, request) {
  const { table } = host.view;
  const { name, seat } = table.requests[request];
  const holder = personName(table, seat);
  const agreed = await confirmed({
    title: t('banner.replace.title'),
    text: withNames('banner.replace', { name, holder }),
    yes: t('banner.replace.yes', { holder }),
  });
  if (agreed) await host.attempt({ type: 'answer_request', request, accept: true });
}
