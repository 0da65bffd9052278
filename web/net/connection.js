/** One person's view of a table, kept current, and the commands that they send. */

import { mergePatch } from './merge-patch.js';
import { ServerClock } from './server-clock.js';
import { ReconnectingSocket } from './socket.js';

/** @import { Command, Event, View } from '../protocol.js' */
/** @import { Failure } from '../lib/errors.js' */

/** @typedef {'chances' | 'reactions'} Topic */

/**
 * @typedef {object} Listener
 * @property {(view: View, events: Event[], seq: number) => void} changed
 * @property {(trouble?: Failure) => void} status why commands don't get through, or nothing once they do
 * @property {(error: Failure) => void} refused trying again won't help
 * @property {(build: string) => void} settled connected, with no command in doubt
 */

/**
 * @typedef {object} Pending
 * @property {Command} command
 * @property {(ok: any) => void} resolve
 * @property {(error: Failure) => void} reject
 * @property {number} tries
 * @property {number} [timer] runs until the answer comes
 */

/** How long an answer may take before a new socket is tried. That fails a command that can't be repeated. */
const ANSWER_MS = { repeatable: 2000, other: 5000 };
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
  /** @type {Map<Topic, (message: any) => void>} */
  #followers = new Map();
  /** @type {Set<(message: any) => void>} */
  #overhearers = new Set();
  #online = false;
  #nextId = 1;
  /** How many nodes were too old for this table. It changes the URL, so that a proxy picks another. */
  #oldNodes = 0;
  #clock = new ServerClock();
  #socket;
  #listener;

  /**
   * @param {{code: string, token?: string}} ticket
   * @param {Listener} listener
   * @param {AbortSignal} signal
   */
  constructor({ code, token }, listener, signal) {
    const url = `${location.origin.replace('http', 'ws')}/api/tables/${code}/ws`;
    this.#listener = listener;
    this.#socket = new ReconnectingSocket(
      {
        url: () => (this.#oldNodes > 0 ? `${url}?retry=${this.#oldNodes}` : url),
        hello: { type: 'hello', token },
        ping: { type: 'ping', id: 0 },
        onMessage: (message) => this.#receive(message),
        onClose: (displaced) => this.#goOffline(displaced),
      },
      signal,
    );
    signal.addEventListener('abort', () => this.#endSocket());
    this.connect();
  }

  connect = () => this.#socket.connect();

  serverNow = () => this.#clock.now();

  /**
   * Resolves with the `ok`, and rejects with the `error`. A move or a chat line outlasts a lost socket.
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

  /**
   * Passes on a topic's messages, from every socket, until the returned function is called.
   * @param {Topic} topic
   * @param {(message: any) => void} onMessage
   */
  follow = (topic, onMessage) => {
    this.#followers.set(topic, onMessage);
    this.#askFor(topic, true);
    return () => {
      this.#followers.delete(topic);
      this.#askFor(topic, false);
    };
  };

  /** Sends a command that needs no answer, and may be lost. @param {Command} command */
  post = (command) => void (this.#online && this.#socket.send({ ...command, id: 0 }));

  /** Passes on every message, once it has been handled. @param {(message: any) => void} hear @param {AbortSignal} until */
  overhear = (hear, until) => {
    this.#overhearers.add(hear);
    until.addEventListener('abort', () => this.#overhearers.delete(hear));
  };

  /** @param {Topic} topic @param {boolean} on */
  #askFor(topic, on) {
    this.post({ type: `follow_${topic}`, on });
  }

  /** @param {number} id */
  #transmit(id) {
    const pending = this.#pending.get(id);
    if (!pending || !this.#online) return;
    const quickly = isRepeatable(pending.command) && pending.tries === 0;
    pending.tries++;
    pending.timer = setInterval(this.connect, quickly ? ANSWER_MS.repeatable : ANSWER_MS.other);
    this.#socket.send({ ...pending.command, id });
  }

  /** @param {any} message */
  #receive(message) {
    if (message.reason === 'table_too_new') this.#oldNodes++;
    if (message.type === 'snapshot') {
      this.#endSocket();
      this.#online = true;
      this.#clock.set(message.now);
      this.#build = message.build;
      for (const id of this.#pending.keys()) this.#transmit(id);
      for (const topic of this.#followers.keys()) this.#askFor(topic, true);
      this.#show(message.view, [], message.seq);
    } else if (this.#followers.has(message.type)) {
      this.#followers.get(message.type)?.(message);
    } else if (message.type === 'diff') {
      this.#show(mergePatch(this.#view, message.patch), message.events ?? [], message.seq);
    } else if (message.id !== undefined) {
      this.#answer(message);
    } else if (message.type === 'error') {
      this.#refusal = message;
      if (FINAL_REFUSALS.includes(message.code)) return this.#listener.refused(message);
    }
    for (const hear of this.#overhearers) hear(message);
    if (this.#pending.size === 0 && this.#build) {
      this.#listener.settled(this.#build);
      this.#build = undefined;
    }
  }

  /**
   * @param {View} view
   * @param {Event[]} events
   * @param {number} seq
   */
  #show(view, events, seq) {
    this.#view = view;
    this.#refusal = undefined;
    this.#listener.changed(view, events, seq);
    this.#listener.status();
  }

  /** @param {Failure & {type: string, id: number}} answer */
  #answer(answer) {
    const pending = this.#pending.get(answer.id);
    if (!pending) return;
    clearInterval(pending.timer);
    if (answer.code === 'unavailable' && isRepeatable(pending.command)) {
      pending.timer = setTimeout(() => this.#transmit(answer.id), STORE_RETRY_MS);
      return this.#listener.status(answer);
    }
    this.#pending.delete(answer.id);
    this.#listener.status();
    // The turn has moved on since the first try, so that one got through.
    const playedBefore = answer.code === 'stale_turn' && pending.tries > 1;
    if (answer.type === 'ok' || playedBefore) pending.resolve(answer);
    else pending.reject(answer);
  }

  /** No more answers will come on the last socket: fails the commands that can't be sent again. */
  #endSocket() {
    this.#online = false;
    for (const [id, { command, reject, timer }] of this.#pending) {
      clearInterval(timer);
      if (isRepeatable(command)) continue;
      this.#pending.delete(id);
      reject(OFFLINE);
    }
  }

  /** @param {boolean} displaced */
  #goOffline(displaced) {
    this.#endSocket();
    this.#listener.status(displaced ? { code: 'displaced' } : (this.#refusal ?? OFFLINE));
    this.#refusal = undefined;
  }
}
