/** Banners that ask the host about people who want to be let in. */

import { confirmed } from '../../lib/dialog.js';
import { h } from '../../lib/dom.js';
import { needTexts, t } from '../../lib/i18n.js';
import { button, withNames } from '../../lib/widgets.js';
import { holdsSeat, hostHere, may, mayRemove, personName } from '../../net/room/roles.js';
import { banner, checkWord, passiveBanner } from '../../ui/banner.js';
import { playsSeveralColours } from '../../ui/seated-people.js';

/** @import { Child } from '../../lib/dom.js' */
/** @import { Person } from '../../net/room/people.js' */
/** @import { MixUps } from './mix-ups.js' */

needTexts('banners');

/**
 * @param {import('../../net/room/room.js').Room} room
 * @param {MixUps} mixUps
 */
export function requestBanners(room, mixUps) {
  // Of a host and a deputy on one device, one may be able to grant more.
  const host = room.people.find(({ view }) => may(view, 'reissue')) ?? hostHere(room);
  if (!host) return [];
  return Object.keys(host.view.table.requests).map((id) => {
    const element = requestBanner(host, Number(id), mixUps);
    element.dataset.request = id;
    return element;
  });
}

/**
 * @param {Person} host
 * @param {number} request
 * @param {MixUps} mixUps
 */
function requestBanner(host, request, mixUps) {
  const { table, you } = host.view;
  const { name, seat, kind, word, as_member } = table.requests[request];
  const holder = personName(table, seat);
  // Someone who plays several colours is asked for only one.
  const keepsOne = playsSeveralColours(table, seat);
  const colour = keepsOne ? t(`colour.${table.seats[seat].colour}`) : '';
  const sentence = (/** @type {string} */ key) => [
    withNames(key, { name: kind === 'device' ? holder : name, holder, colour }),
    ' ',
    word && checkWord('banner.word', word),
  ];

  /** @param {boolean} accept */
  function answer(accept) {
    mixUps.answering(request);
    return host.attempt({ type: 'answer_request', request, accept });
  }

  async function letIn() {
    const question =
      kind === 'person'
        ? {
            title: t('banner.replace.title'),
            text: sentence(keepsOne ? 'banner.replace.colour' : 'banner.replace'),
            yes: keepsOne ? t('banner.request.yes') : t('banner.replace.yes', { holder }),
          }
        : mixUps.isDoubtful(request) && {
            title: t('banner.check.title'),
            text: h(
              'span',
              null,
              sentence(kind === 'device' ? 'banner.claim' : 'banner.request.bot'),
              ' ',
              t('banner.check'),
            ),
            yes: t('banner.check.yes'),
            look: 'primary',
          };
    if (!question || (await confirmed(question))) await answer(true);
  }

  // A redraw keeps a button with the same key, so the key has everything that its press depends on.
  const key = [you?.member, request, kind, table.seats[seat]?.member, keepsOne, encodeURIComponent(holder)].join('-');
  const yes = (/** @type {Child} */ label) => button(`yes-${key}`, label, letIn);
  const no = button(`no-${key}`, t('banner.no'), () => answer(false), 'quiet');

  if (kind === 'device') {
    const claim = (/** @type {string | undefined} */ remark) =>
      h('span', null, sentence('banner.claim'), remark && h('div', null, withNames(remark, { name: holder })));
    const isOwn = holdsSeat(host.view, seat) && !you?.provisional;
    if (as_member && !may(host.view, 'reissue') && !isOwn) return passiveBanner(claim('banner.claim.known_only'), no);
    const isHere = table.seats[seat]?.connected && !holdsSeat(host.view, seat);
    const text = claim(isHere ? 'banner.claim.here' : undefined);
    return banner(text, yes(withNames('banner.claim.yes', { name: holder })), no);
  }
  if (kind === 'person')
    return mayRemove(host.view, seat)
      ? banner(sentence(keepsOne ? 'banner.request.colour' : 'banner.request'), yes(t('banner.request.yes')), no)
      : passiveBanner(sentence('banner.request.protected'), no);
  const people = Object.values(table.seats).filter((player) => player.kind === 'human');
  return people.length < table.size
    ? banner(sentence('banner.request.bot'), yes(t('banner.request.yes')), no)
    : passiveBanner(sentence('banner.request.no_seat'), no);
}
