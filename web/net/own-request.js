/** The request of someone who waits to be let in. A view doesn't say which of the table's requests is its own. */

import { askUntilAnswered } from '../lib/poll.js';
import { api } from './api.js';

/** @import { Event, View } from '../protocol.js' */

const RETRY_MS = 3000;

export class OwnRequest {
  /** @type {number | undefined} */
  id;
  /** @type {string | undefined} */
  word;
  /** @type {string | undefined} the name that it was made under */
  name;
  /** @type {View['table']['requests']} */
  #requests;
  /** @type {Set<number>} */
  #declined = new Set();

  /**
   * @param {{code: string, token: string}} ticket
   * @param {View} view the first, which has the request for certain
   * @param {() => void} onKnown
   * @param {AbortSignal} signal
   */
  constructor(ticket, { table }, onKnown, signal) {
    this.#requests = table.requests;
    const ids = Object.keys(table.requests).map(Number);
    if (ids.length === 1) this.#know(ids[0], table.requests[ids[0]]);
    if (!this.word) this.#lookUp(ticket, onKnown, signal);
  }

  /** Whether this page saw it turned down. It may also lapse, be withdrawn elsewhere, or go while the page is offline. */
  get wasDeclined() {
    return this.id !== undefined && this.#declined.has(this.id);
  }

  /**
   * @param {View} view
   * @param {Event[]} events
   */
  follow({ table: { requests } }, events) {
    const gone = Object.keys(this.#requests).filter((id) => !(id in requests));
    const refusals = events.filter((event) => event.type === 'notice' && event.kind === 'declined');
    // A notice names no request, and names repeat. So it counts only if nothing went for another reason.
    if (refusals.length >= gone.length) for (const id of gone) this.#declined.add(Number(id));
    this.#requests = requests;
  }

  /**
   * @param {number} id
   * @param {{name: string, word?: string}} request
   */
  #know(id, { name, word }) {
    Object.assign(this, { id, name, word });
  }

  /**
   * @param {{code: string, token: string}} ticket
   * @param {() => void} onKnown
   * @param {AbortSignal} signal
   */
  async #lookUp({ code, token }, onKnown, signal) {
    const ask = () => api(`tables/${code}`, { token }).catch(() => undefined);
    const { you } = (await askUntilAnswered(ask, RETRY_MS, signal)) ?? {};
    if (you?.request === undefined) return;
    this.#know(you.request, you);
    onKnown();
  }
}
