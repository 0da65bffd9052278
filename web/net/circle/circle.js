/** What the server last said about a circle, kept current, and the ways to change it. */

import { showError } from '../../lib/errors.js';
import { t } from '../../lib/i18n.js';
import { navigate } from '../../lib/navigation.js';
import { pause, poll } from '../../lib/poll.js';
import { api } from '../api.js';
import { rethrowForCircle } from './memberships.js';
import { playsTogether } from './together.js';

/** @import { CircleAction, CircleNow, CirclePage, CirclePermission } from '../../protocol.js' */
/** @import { Held } from './memberships.js' */

/** @typedef {Held & {now: CircleNow}} Outlook what the circle tells one person here */

/**
 * Features don't import each other, so the circle's page opens others through these.
 * @typedef {object} Openers
 * @property {() => unknown} notifications
 * @property {(where: {table: string, game: number}, number: number) => unknown} replay `number` is the game's in the circle
 */

const REFRESH_MS = 4000;
/** Time alone changes the page, without a new version: a game night passes, and a year begins. */
const PAGE_LIFE_MS = 10 * 60_000;

/**
 * Shows the circle's screen afresh, for when this device's people have changed.
 * @param {string} code
 * @param {import('../../lib/navigation.js').TabState} [state]
 */
export const reopen = (code, state) => navigate(`/c/${code}${isWall() ? '?wall' : ''}`, state, 'replaceState');

/** Whether this page is a club night's wall screen. */
export const isWall = () => new URLSearchParams(location.search).has('wall');

/** A wall screen doesn't show that its member is here. */
const reader = () => (isWall() ? '?wall=true' : '');

/**
 * While this stays the same for one member, the questions for the others at the device do too. So their pages are
 * fetched only when it changes, because fetching a member's page shows them as present.
 * @param {CircleNow} now
 */
export const questionsKey = ({ version, requests }) => `${version} ${requests.map(({ id }) => id)}`;

export class Circle {
  /** @type {Set<() => void>} */
  #watchers = new Set();
  /** Counts the requests for the page, so that a late answer never replaces a newer one. */
  #asked = 0;
  #shown = 0;
  /** The page as each of `people` last got it. */
  #pages;
  /** Whether the last try reached the server. */
  online = true;
  /** @type {Openers | undefined} given by the circle's screen */
  open;

  /**
   * @param {string} code
   * @param {Held[]} held at least one who has been let in, and those first
   * @param {AbortSignal} signal
   */
  static async fetch(code, held, signal) {
    const asking = held
      .filter(({ waiting }) => !waiting)
      .map(({ token }) => api(`circles/${code}${reader()}`, { token }));
    const circle = new Circle(await Promise.all(asking).catch(rethrowForCircle), held, signal);
    pause(REFRESH_MS, signal).then(() => poll(() => circle.#check(), REFRESH_MS, signal));
    return circle;
  }

  /**
   * @param {CirclePage[]} pages
   * @param {Held[]} held
   * @param {AbortSignal} signal
   */
  constructor(pages, held, signal) {
    this.#pages = pages;
    this.code = pages[0].code;
    this.signal = signal;
    /** The members at this device. */
    this.people = held.filter(({ waiting }) => !waiting);
    /** The one of them for whom the page acts: of several who play together, an organiser. */
    this.me = (playsTogether(this.code) && this.organiserHere) || this.people[0];
    /** Those at this device who wait to be let in. */
    this.waiting = held.filter(({ waiting }) => waiting);
  }

  /** The page of the person for whom this device acts. */
  get page() {
    return this.#pageOf(this.me);
  }

  /** @param {Held} person */
  #pageOf(person) {
    return this.#pages[this.people.indexOf(person)];
  }

  /**
   * A role alone allows nothing: an organiser's provisional device may not organise.
   * @param {CirclePermission} permission
   */
  may = (permission) => Boolean(this.page.you.may?.includes(permission));

  /**
   * Whether a device of the list is this one, for any of its people.
   * @param {number} id
   */
  isThisDevice = (id) => this.#pages.some(({ you }) => you.device === id);

  /** The person at this device who may organise, if any. */
  get organiserHere() {
    return this.people.find((_, i) => this.#pages[i].you.may?.includes('organise'));
  }

  /** @returns {Outlook[]} */
  get outlooks() {
    const all = this.people.map((held, i) => ({ ...held, now: this.#pages[i].now }));
    return all.sort((a, b) => Number(b.token === this.me.token) - Number(a.token === this.me.token));
  }

  /** @param {number | undefined} id of a member, present or former */
  member = (id) => [...this.page.members, ...this.page.former].find((member) => member.id === id);

  /** @param {number | undefined} id */
  nameOf = (id) => this.member(id)?.name || t('circle.erased');

  /**
   * Calls `watcher` now and after every answer from the server.
   * @param {() => void} watcher
   * @param {AbortSignal} [until]
   */
  watch(watcher, until) {
    this.#watchers.add(watcher);
    until?.addEventListener('abort', () => this.#watchers.delete(watcher));
    watcher();
  }

  /**
   * @param {string} path below the circle's own
   * @param {Parameters<typeof api>[1]} [options]
   */
  api = (path, options) =>
    api(`circles/${this.code}${path}`, { token: this.me.token, ...options }).catch(rethrowForCircle);

  /**
   * Resolves once the page shows the change.
   * @param {CircleAction} action
   * @param {string} [token] of the person here who does it
   */
  async act(action, token = this.me.token) {
    try {
      await this.api('/actions', { token, body: action });
    } finally {
      await this.refresh();
    }
  }

  /**
   * As `act`, but it shows a failure, and resolves with whether it worked.
   * @param {CircleAction} action
   * @param {string} [token]
   */
  attempt = (action, token) =>
    this.act(action, token).then(
      () => true,
      (error) => Boolean(showError(error)),
    );

  /** @param {string} token of one of this device's people */
  actFor(token) {
    this.me = this.people.find((held) => held.token === token) ?? this.me;
    return this.refresh();
  }

  /** It never fails. */
  refresh = () => this.#update(({ token }) => this.api(reader(), { token }));

  #check() {
    return this.#update(async (asker) => {
      const { token } = asker;
      /** @type {CircleNow} */
      const now = await this.api(`/now${reader()}`, { token });
      const page = this.#pageOf(asker);
      const period = (/** @type {CircleNow} */ { time }) => Math.floor(time / PAGE_LIFE_MS);
      const isCurrent = now.version === page.version && period(now) === period(page.now);
      return isCurrent ? { ...page, now } : this.api(reader(), { token });
    });
  }

  /**
   * An answer is kept as the page of the person who asked, since the device may act for another by the time it comes.
   * @param {(asker: Held) => Promise<CirclePage>} fetchPage
   */
  async #update(fetchPage) {
    const [number, asker] = [++this.#asked, this.me];
    let [pages, error] = [this.#pages, /** @type {any} */ (undefined)];
    try {
      pages = await this.#everyonesPages(asker, await fetchPage(asker));
    } catch (failure) {
      error = failure;
    }
    if (this.signal.aborted || number < this.#shown) return;
    const hasChanged = this.#peopleChanged(pages[this.people.indexOf(asker)], pages);
    if (hasChanged || ['signed_out', 'no_circle'].includes(error?.code)) return reopen(this.code);
    if (!error) this.#pages = pages;
    [this.online, this.#shown] = [!error, number];
    for (const watcher of this.#watchers) watcher();
  }

  /**
   * @param {Held} asker
   * @param {CirclePage} page the asker's, just fetched
   * @returns {Promise<CirclePage[]>}
   */
  #everyonesPages(asker, page) {
    const isCurrent = (/** @type {CirclePage} */ { now }) => questionsKey(now) === questionsKey(page.now);
    return Promise.all(
      this.people.map((person, i) => {
        if (person === asker) return page;
        return isCurrent(this.#pages[i]) ? this.#pages[i] : this.api(reader(), { token: person.token });
      }),
    );
  }

  /**
   * Whether someone at this device has been let in, turned down, merged, unmerged or removed.
   * @param {CirclePage} page
   * @param {CirclePage[]} pages one for each of `people`
   */
  #peopleChanged({ members, now }, pages) {
    const asks = (/** @type {Held} */ held) =>
      now.requests.some(({ member, word }) => member === held.member && word === held.word);
    /** @type {(held: Held, i: number) => boolean} */
    const belongs = ({ member }, i) => pages[i].you.member === member && members.some(({ id }) => id === member);
    return !this.waiting.every(asks) || !this.people.every(belongs);
  }
}
