/** One table's view, kept current, and the commands sent to it. */

import { Line } from './line.js';
import { mergePatch } from './merge-patch.js';

/** @import { Command, Event, View } from '../protocol.js' */
/** @import { Failure } from '../lib/errors.js' */

/**
 * @typedef {object} Listener
 * @property {(view: View, events: Event[]) => void} changed
 * @property {(trouble?: Failure) => void} status why commands don't get through, or nothing once they do
 * @property {(error: Failure) => void} refused trying again won't help
 * @property {(build: string) => void} settled connected, with no command in doubt
 */

/** @typedef {{command: Command, resolve: (ok: any) => void, reject: (error: Failure) => void, tries: number}} Pending */

const ANSWER_MS = 5000;
const STORE_RETRY_MS = 1000;
const FINAL_REFUSALS = ['bad_token', 'not_found', 'bad_request'];
const OFFLINE = { code: 'offline' };

/**
 * The server plays an `act` once by its `turn_id`, and a chat line once by its `key`.
 * @param {Command} command
 */
const isRepeatable = ({ type }) => type === 'act' || type === 'chat';

export class Connection {
  /** @type {Map<number, Pending>} */
  #pending = new Map();
  /** @type {View | undefined} */
  #view;
  /** @type {Failure | undefined} the server's last word before it closes the socket */
  #refusal;
  /** @type {string | undefined} the server's build, until the listener has been told */
  #build;
  #online = false;
  #clockOffset = 0;
  #nextId = 1;
  #line;
  #listener;

  /**
   * @param {{code: string, token?: string}} ticket
   * @param {Listener} listener
   * @param {AbortSignal} signal
   */
  constructor({ code, token }, listener, signal) {
    this.#listener = listener;
    this.#line = new Line(
      `${location.origin.replace('http', 'ws')}/api/tables/${code}/ws`,
      {
        opened: () => this.#line.send({ type: 'hello', token }),
        heard: (message) => this.#hear(message),
        dropped: (displaced) => this.#lose(displaced),
        probe: () => this.#online && this.#line.send({ type: 'ping', id: 0 }),
      },
      signal,
    );
    this.connect();
  }

  connect = () => this.#line.connect();

  serverNow = () => Date.now() + this.#clockOffset;

  /**
   * Resolves with the `ok`, and rejects with the `error`. A move or a chat line outlasts a dropped line.
   * @param {Command} command
   * @returns {Promise<any>}
   */
  send = (command) =>
    new Promise((resolve, reject) => {
      if (!this.#online && !isRepeatable(command)) return reject(OFFLINE);
      const id = this.#nextId++;
      this.#pending.set(id, { command, resolve, reject, tries: 0 });
      this.#transmit(id);
    });

  /** @param {number} id */
  #transmit(id) {
    const pending = this.#pending.get(id);
    if (!pending || !this.#online) return;
    pending.tries++;
    this.#line.send({ ...pending.command, id });
    this.#line.expectWithin(ANSWER_MS);
  }

  /** @param {any} message */
  #hear(message) {
    if (message.type === 'snapshot') {
      this.#online = true;
      this.#clockOffset = message.now - Date.now();
      this.#build = message.build;
      for (const id of this.#pending.keys()) this.#transmit(id);
      this.#show(message.view, []);
    } else if (message.type === 'diff') {
      this.#show(mergePatch(this.#view, message.patch), message.events ?? []);
    } else if (message.id !== undefined) {
      this.#answer(message);
    } else if (message.type === 'error') {
      this.#refusal = message;
      if (FINAL_REFUSALS.includes(message.code)) return this.#listener.refused(message);
    }
    if (this.#pending.size > 0) this.#line.expectWithin(ANSWER_MS);
    else if (this.#build) {
      this.#listener.settled(this.#build);
      this.#build = undefined;
    }
  }

  /**
   * @param {View} view
   * @param {Event[]} events
   */
  #show(view, events) {
    this.#view = view;
    this.#refusal = undefined;
    this.#listener.changed(view, events);
    this.#listener.status();
  }

  /** @param {Failure & {type: string, id: number}} answer */
  #answer(answer) {
    const pending = this.#pending.get(answer.id);
    if (!pending) return;
    if (answer.code === 'unavailable' && isRepeatable(pending.command)) {
      setTimeout(() => this.#transmit(answer.id), STORE_RETRY_MS);
      return this.#listener.status(answer);
    }
    this.#pending.delete(answer.id);
    this.#listener.status();
    // The turn has moved on since the first try, so that one got through.
    const playedBefore = answer.code === 'stale_turn' && pending.tries > 1;
    if (answer.type === 'ok' || playedBefore) pending.resolve(answer);
    else pending.reject(answer);
  }

  /** @param {boolean} displaced */
  #lose(displaced) {
    this.#online = false;
    for (const [id, { command, reject }] of this.#pending) {
      if (isRepeatable(command)) continue;
      this.#pending.delete(id);
      reject(OFFLINE);
    }
    this.#listener.status(displaced ? { code: 'displaced' } : (this.#refusal ?? OFFLINE));
    this.#refusal = undefined;
  }
}
