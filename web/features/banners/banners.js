/** What holds the table up, each with the button that gets it going again. */

import { h, redraw } from '../../lib/dom.js';
import { needTexts, t } from '../../lib/i18n.js';
import { whenLoaded } from '../../lib/loading.js';
import { needStyles } from '../../lib/styles.js';
import { button } from '../../lib/widgets.js';
import { liveDialog } from '../../ui/live-dialog.js';
import { deputyBanner, notYouBanner, pauseBanner, standInBanners, standInOffer } from './absence.js';
import { endBanner, takeBackBanner } from './proposals.js';

/** @import { Room } from '../../net/room/room.js' */

needStyles(import.meta.url, 'banners.css');
needTexts('banners');

/**
 * @typedef {object} OtherBanners those that other features add
 * @property {() => HTMLElement[]} circle
 * @property {() => HTMLElement | undefined} takeOver
 * @property {() => HTMLElement[]} call
 */

/** The most of the screen's height that several banners may take. */
const MOST_HEIGHT = 0.22;

/** @param {Room} room */
const someoneWantsIn = ({ view, people }) =>
  Object.keys(view.table.requests).length > 0 ||
  people.some(({ request, view }) => request || view.you?.devices?.some(({ provisional }) => provisional));

/**
 * Makes a function that lists the banners, the most pressing first.
 * @param {Room} room
 * @param {OtherBanners} others
 */
function bannerList(room, { circle, takeOver, call }) {
  const [standIns, deputy, notYou] = [standInBanners(room), deputyBanner(room), notYouBanner(room)];
  /** @type {ReturnType<typeof import('./admissions.js').admissionBanners> | undefined} */
  let admissions;
  let isAskedFor = false;
  return () => {
    if (!isAskedFor && someoneWantsIn(room)) {
      isAskedFor = true;
      whenLoaded(import('./admissions.js'), ({ admissionBanners }) => {
        admissions = admissionBanners(room);
        if (!room.signal.aborted) room.refresh();
      });
    }
    const [fromCircle, fromCall] = [circle(), call()];
    const found = [
      takeBackBanner(room),
      endBanner(room),
      admissions?.list(fromCircle),
      fromCall.filter((banner) => !banner.matches('.passive')),
      pauseBanner(room),
      standIns(),
      standInOffer(room),
      fromCircle,
      deputy(),
      takeOver(),
      notYou(),
      fromCall,
    ]
      .flat()
      .flatMap((banner) => banner || []);
    const all = [...new Set(found)];
    const isPassive = (/** @type {Element} */ banner) => Number(banner.matches('.passive'));
    all.sort((a, b) => isPassive(a) - isPassive(b));
    admissions?.follow(all);
    return all;
  };
}

/**
 * @param {Room} room
 * @param {OtherBanners} others
 * @param {() => void} returnFocus called when the button that had the focus is gone
 */
export function banners(room, others, returnFocus) {
  const box = h('section', { class: 'banners', 'aria-label': t('banner.title'), 'aria-live': 'polite' });
  const list = bannerList(room, others);
  const showAll = () => liveDialog(room, t('banner.title'), () => (list().length > 0 ? list() : undefined));

  function draw() {
    const hadFocus = box.contains(document.activeElement);
    const all = list();
    const count = all.length - 1;
    if (count > 0)
      all[0].firstElementChild?.after(button('more', t('banner.more', { count }), showAll, 'quiet banner-more'));
    redraw(box, all);
    fit();
    // After the other watchers, so that the table has drawn what the focus should go to.
    if (hadFocus && !box.contains(document.activeElement)) queueMicrotask(returnFocus);
  }

  /** Where they would crowd out the game, only the first shows, with a button for the rest. */
  function fit() {
    if (!box.isConnected) return;
    const focused = box.querySelector(':focus');
    box.classList.remove('folded');
    box.classList.toggle('folded', box.children.length > 1 && box.scrollHeight > MOST_HEIGHT * innerHeight);
    if (focused instanceof HTMLElement) focused.focus();
    document.documentElement.style.setProperty('--below-banners', `${box.getBoundingClientRect().bottom}px`);
  }

  room.watch(draw);
  // The size of the text can change too. Folding inside the observer's own call would count as a loop.
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(box);
  addEventListener('resize', fit, { signal: room.signal });
  room.signal.addEventListener('abort', () => document.documentElement.style.removeProperty('--below-banners'));
  return box;
}
