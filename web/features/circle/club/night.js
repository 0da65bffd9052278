/** What the server last said about a circle's club night, kept current, and the ways to change it. */

import { showError } from '../../../lib/errors.js';
import { tabState } from '../../../lib/navigation.js';

/** @import { NightAction, NightPage, Round } from '../../../protocol.js' */
/** @import { Circle } from '../../../net/circle/circle.js' */

export class Night {
  /** @type {Set<() => void>} */
  #watchers = new Set();
  /** Counts the requests, so that a late answer never replaces a newer one. */
  #asked = 0;
  #shown = 0;
  /** The version of the circle for which `next` was worked out. */
  #nextFor = '';
  /** @type {NightPage | undefined} */
  page;
  /** @type {NightPage | undefined} a knock-out that waits for its next night, unless `page` is that */
  knockout;
  /** @type {Round | undefined} the pairings that would come next */
  next;

  /**
   * It asks again whenever the circle does.
   * @param {Circle} circle
   * @param {boolean} isWall the wall always shows the next pairings, and the latest night however long ago
   */
  constructor(circle, isWall) {
    this.circle = circle;
    this.isWall = isWall;
    circle.watch(() => void this.#update());
  }

  /**
   * Calls `watcher` after every answer from the server, and now if there has been one.
   * @param {() => void} watcher
   * @param {AbortSignal} [until]
   */
  watch(watcher, until) {
    this.#watchers.add(watcher);
    until?.addEventListener('abort', () => this.#watchers.delete(watcher));
    if (this.#shown > 0) watcher();
  }

  /**
   * Shows a failure, and resolves with whether it worked once the change is shown.
   * @param {Promise<unknown>} request
   */
  async after(request) {
    const worked = await request.then(
      () => true,
      (error) => Boolean(showError(error)),
    );
    await this.circle.refresh();
    await this.#update();
    return worked;
  }

  /** @param {NightAction} body */
  attempt = (body) => this.after(this.circle.api('/night/actions', { body }));

  /** @param {import('../../../protocol.js').CheckIn} body */
  checkIn = (body) => this.after(this.circle.api('/night/check-in', { body }));

  async #update() {
    const { circle } = this;
    const { has_night, knockout_waits, now, version } = circle.page;
    const number = ++this.#asked;
    /** @type {NightPage | undefined} */
    const page =
      has_night && (this.isWall || now.night || tabState().lastNight)
        ? await circle.api('/night').catch(() => this.page)
        : undefined;
    // Pairing is work for the server, so it is asked for only by those who are shown it.
    const wantsNext = page?.status === 'open' && (this.isWall || page.may_start_round);
    const isCurrent = this.#nextFor === version;
    const next = !wantsNext
      ? undefined
      : isCurrent
        ? this.next
        : await circle.api('/night/next').catch(() => undefined);
    const wantsKnockout = knockout_waits && !this.isWall && !['open', 'adjourned'].includes(page?.status ?? '');
    const knockout = wantsKnockout && (this.knockout ?? (await circle.api('/night/knockout').catch(() => undefined)));
    if (circle.signal.aborted || number < this.#shown) return;
    [this.page, this.next, this.#nextFor, this.#shown] = [page, next, wantsNext ? version : '', number];
    this.knockout = knockout || undefined;
    for (const watcher of this.#watchers) watcher();
  }
}
