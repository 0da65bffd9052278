/** The call's messages, on the sockets of the players at this device. They all give one key, so they are one caller. */

import { randomKey } from '../../lib/random.js';
import { playersHere } from '../../net/room/roles.js';

/** @import { Caller, IceServer, ServerMessage } from '../../protocol.js' */
/** @import { Person } from '../../net/room/people.js' */
/** @import { Room } from '../../net/room/room.js' */

/**
 * @typedef {object} Listener
 * @property {(call: {you: number, callers: Caller[], ice_servers: IceServer[]}) => void} listed
 * @property {(from: number, data: string) => void} signalled
 * @property {() => void} reconnected
 * @property {() => void} ended the server has put everyone here out of the call
 */

const ANSWER_MS = 3000;
/** Each answer brings a new password for the relay, well before the last one expires. */
const RENEW_MS = 5 * 60_000;

export class Signalling {
  #key = randomKey();
  /** @type {Map<Person, {state: 'asking' | 'in' | 'out', askAt: number}>} */
  #people = new Map();
  #microphone = false;
  /** @type {Person | undefined} whose list of callers was passed on last */
  #heeded;
  #room;
  #since;
  #listener;
  #signal;

  /**
   * @param {Room} room
   * @param {number} since when the call was asked for on this device, by the server's clock
   * @param {Listener} listener
   * @param {AbortSignal} signal
   */
  constructor(room, since, listener, signal) {
    this.#room = room;
    this.#since = since;
    this.#listener = listener;
    this.#signal = signal;
    const leave = () => this.#people.forEach((_, person) => person.post({ type: 'leave_call' }));
    signal.addEventListener('abort', leave);
    addEventListener('pagehide', leave, { signal });
  }

  get isOpen() {
    return this.#room.online && this.#spokesperson() !== undefined;
  }

  /** Joins for anyone here who has yet to, and repeats what has gone unanswered. @param {boolean} microphone */
  tend(microphone) {
    const [players, hasChanged] = [playersHere(this.#room), microphone !== this.#microphone];
    this.#microphone = microphone;
    for (const person of this.#people.keys()) if (!players.includes(person)) this.#people.delete(person);
    for (const person of players) {
      const standing = this.#people.get(person) ?? this.#add(person);
      // A new spokesperson's last list was ignored, so it is asked for again.
      const hasTakenOver = person === this.#spokesperson() && person !== this.#heeded;
      if (hasTakenOver) this.#heeded = person;
      if (!hasChanged && !hasTakenOver && Date.now() < standing.askAt) continue;
      standing.askAt = Date.now() + ANSWER_MS;
      person.post({ type: 'join_call', key: this.#key, microphone, since: this.#since });
    }
  }

  /** @param {number} to @param {string} data */
  send(to, data) {
    this.#spokesperson()?.post({ type: 'signal', to, data });
  }

  /** Sockets don't keep step, so only one person's lists of callers are heeded. */
  #spokesperson() {
    return [...this.#people].find(([, { state }]) => state === 'in')?.[0];
  }

  /** @param {Person} person */
  #add(person) {
    const standing = { state: /** @type {const} */ ('asking'), askAt: 0 };
    this.#people.set(person, standing);
    person.overhear((message) => this.#hear(person, message), this.#signal);
    return standing;
  }

  /** @param {Person} person @param {ServerMessage} message */
  #hear(person, message) {
    if (!this.#people.has(person)) return;
    if (message.type === 'signal') this.#listener.signalled(message.from, message.data);
    else if (message.type === 'snapshot') {
      this.#people.set(person, { state: 'asking', askAt: 0 });
      this.#listener.reconnected();
    } else if (message.type === 'call') {
      this.#people.set(person, { state: 'in', askAt: Date.now() + RENEW_MS });
      if (person !== this.#spokesperson()) return;
      this.#heeded = person;
      this.#listener.listed(message);
    } else if (message.type === 'call_ended') {
      this.#people.set(person, { state: 'out', askAt: Date.now() + RENEW_MS });
      if ([...this.#people.values()].every(({ state }) => state === 'out')) this.#listener.ended();
    }
  }
}
