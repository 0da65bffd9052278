/** The buttons for all that a member seldom needs. Each loads its dialog when pressed. */

import { openDialog } from '../../lib/dialog.js';
import { h, redraw } from '../../lib/dom.js';
import { t } from '../../lib/i18n.js';
import { whenLoaded } from '../../lib/loading.js';
import { navigate } from '../../lib/navigation.js';
import { button, note } from '../../lib/widgets.js';
import { linkBox, linkTo } from '../../ui/share.js';
import { wordText } from './parts/device-words.js';
import { provisionalNote } from './parts/provisional.js';
import { openAnotherTable } from './parts/sitting.js';

/** @import { Circle } from '../../net/circle/circle.js' */

/**
 * @param {string} key
 * @param {() => unknown} run
 */
const item = (key, run) => button(key, t(`circle.more.${key}`), run);

/**
 * @param {string} key
 * @param {...import('../../lib/dom.js').Child} items
 */
const group = (key, ...items) =>
  h('div', { class: 'stack' }, h('h3', null, t(`circle.group.${key}`)), h('div', { class: 'items' }, ...items));

/** @param {Circle} circle */
export function morePanel(circle) {
  const groups = h('div', { class: 'circle-groups' });
  circle.watch(() => redraw(groups, forEveryone(circle), forThisDevice(circle), forOrganisers(circle)));
  return h('details', { class: 'panel circle-more' }, h('summary', null, t('circle.more')), groups);
}

/** @param {Circle} circle */
const forEveryone = (circle) =>
  group(
    'circle',
    item('invite', () => openInvitation(circle)),
    item('table', () => openAnotherTable(circle)),
    circle.may('vouch') &&
      item('record', () => whenLoaded(import('./tally/wooden.js'), (part) => part.openRecording(circle))),
    circle.page.has_night &&
      !circle.page.now.night &&
      item('last_night', () => navigate(`/c/${circle.code}`, { lastNight: true }, 'replaceState')),
    item('rules', () => whenLoaded(import('./manage/usual-game.js'), (part) => part.openUsualGame(circle))),
    item('download', () => whenLoaded(import('./tally/downloads.js'), (part) => part.openDownloads(circle))),
  );

/** @param {Circle} circle */
const forThisDevice = (circle) =>
  group(
    'device',
    item('you', () => whenLoaded(import('./manage/member.js'), (part) => part.openMember(circle, circle.me.member))),
    button('notifications', t('menu.notifications'), () => circle.open?.notifications()),
    item('person', () => navigate(`/c/${circle.code}?join`)),
    ownWord(circle),
  );

/** @param {Circle} circle */
function ownWord({ page }) {
  const word = page.devices.find(({ id }) => id === page.you.device)?.word;
  return word && note([t('circle.device.word'), ' ', wordText(word)]);
}

/** @param {Circle} circle */
function forOrganisers(circle) {
  if (!circle.may('organise')) {
    const instead = circle.member(circle.me.member)?.organiser && provisionalNote(circle);
    return instead && group('organisers', instead);
  }
  return group(
    'organisers',
    circle.page.now.night?.status !== 'open' &&
      item('club', () => whenLoaded(import('./club/setup.js'), (part) => part.openNewNight(circle))),
    item('seasons', () => whenLoaded(import('./manage/seasons.js'), (part) => part.openSeasons(circle))),
    item('paper', () => whenLoaded(import('./tally/paper.js'), (part) => part.openPaperTally(circle))),
    item('members', () => whenLoaded(import('./manage/member.js'), (part) => part.openMembers(circle))),
    item('settings', () => whenLoaded(import('./manage/settings.js'), (part) => part.openSettings(circle))),
    item('changes', () => whenLoaded(import('./manage/changes.js'), (part) => part.openChanges(circle))),
  );
}

/** @param {Circle} circle */
async function openInvitation({ code, page }) {
  const content = [
    h('p', null, t('circle.invite.about')),
    page.closed && h('p', { class: 'callout' }, t('circle.door.closed')),
    linkBox(await linkTo(`/c/${code}`), false),
    h('p', { class: 'remark' }, t('circle.invite.guests')),
  ];
  openDialog({ title: t('circle.invite'), content });
}
