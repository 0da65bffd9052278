/** Notices when a tap on a request's banner may have been meant for another request. */

import { nameKey } from '../../lib/names.js';

/** How long someone may look away between reading a banner and pressing its button. */
const LOOKING_AWAY_MS = 30_000;

export class MixUps {
  /** @type {Map<number, {request: number, leftAt?: number}>} the last request at each place in the list */
  #places = new Map();
  /** @type {Set<number>} */
  #answered = new Set();
  /** @type {Set<number>} */
  #doubtful = new Set();

  /** Whether it has had a namesake, or has taken the place of a request that went by itself. @param {number} request */
  isDoubtful = (request) => this.#doubtful.has(request);

  /** @param {number} request */
  answering = (request) => void this.#answered.add(request);

  /**
   * @param {HTMLElement[]} banners all of them, in the order shown. A request's has its id in `data-request`
   * @param {import('../../protocol.js').TableView['requests']} requests
   */
  follow(banners, requests) {
    const names = Object.values(requests).map(({ name }) => nameKey(name));
    for (const [id, { name }] of Object.entries(requests))
      if (names.filter((other) => other === nameKey(name)).length > 1) this.#doubtful.add(Number(id));

    // Whoever answers a request expects the others to move up.
    for (const request of this.#answered) {
      if (request in requests) continue;
      this.#answered.delete(request);
      this.#places.clear();
    }

    const now = performance.now();
    const shown = banners.map(({ dataset }) => Number(dataset.request));
    for (const [place, last] of this.#places) if (shown[place] !== last.request) last.leftAt ??= now;
    shown.forEach((request, place) => {
      if (Number.isNaN(request)) return;
      const last = this.#places.get(place);
      if (last && last.request !== request && now - (last.leftAt ?? now) < LOOKING_AWAY_MS) this.#doubtful.add(request);
      this.#places.set(place, { request });
    });
  }
}
