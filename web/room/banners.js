/** What holds the table up, each with the button that gets it going again. */

import { h, redraw } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { whenLoaded } from '../lib/navigation.js';
import { amongStrangers } from '../lib/table-kind.js';
import { button } from '../lib/widgets.js';
import { deputyBanner, notYouBanner, pauseBanner, standInBanners, standInOffer } from './banners/absence.js';
import { deviceBanners } from './banners/devices.js';
import { MixUps } from './banners/mix-ups.js';
import { endBanner, takeBackBanner } from './banners/proposals.js';
import { requestBanners } from './banners/requests.js';
import { waitingBanners } from './banners/waiting.js';
import { circleBanners } from './circle.js';
import { liveDialog } from './live-dialog.js';

/** @import { Room } from './room.js' */

/** The most of the screen's height that several banners may take. */
const MOST_HEIGHT = 0.22;

/**
 * Makes a function that lists the banners, the most pressing first.
 * @param {Room} room
 */
function bannerList(room) {
  const [standIns, deputy, notYou, circle] = [
    standInBanners(room),
    deputyBanner(room),
    notYouBanner(room),
    circleBanners(room),
  ];
  const mixUps = new MixUps();
  /** @type {(() => HTMLElement | undefined) | undefined} */
  let takeOver;
  if (amongStrangers(room.view.table)) {
    const loading = import('../strangers/take-over.js').then((part) => part.takeOverBanner(room));
    whenLoaded(loading, (made) => {
      takeOver = made;
      if (!room.signal.aborted) room.refresh();
    });
  }
  return () => {
    const fromCircle = circle();
    const found = [
      takeBackBanner(room),
      endBanner(room),
      deviceBanners(room, fromCircle),
      requestBanners(room, mixUps),
      waitingBanners(room),
      pauseBanner(room),
      standIns(),
      standInOffer(room),
      fromCircle,
      deputy(),
      takeOver?.(),
      notYou(),
    ]
      .flat()
      .flatMap((banner) => banner || []);
    const all = [...new Set(found)];
    const isPassive = (/** @type {Element} */ banner) => Number(banner.matches('.passive'));
    all.sort((a, b) => isPassive(a) - isPassive(b));
    mixUps.follow(all, room.view.table.requests);
    return all;
  };
}

/**
 * @param {Room} room
 * @param {() => void} returnFocus called when the button that had the focus is gone
 */
export function banners(room, returnFocus) {
  const box = h('section', { class: 'banners', 'aria-label': t('banner.title'), 'aria-live': 'polite' });
  const list = bannerList(room);
  const showAll = () => liveDialog(room, t('banner.title'), () => (list().length > 0 ? list() : undefined));

  function draw() {
    const hadFocus = box.contains(document.activeElement);
    const all = list();
    const count = all.length - 1;
    if (count > 0) all[0].firstElementChild?.after(button('more', t('banner.more', { count }), showAll, 'banner-more'));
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
