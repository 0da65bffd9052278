/** The people at this device. Each has a connection, and one of them at a time has the screen. */

import { showError } from '../../lib/errors.js';
import { reloadIfOutdated } from '../../lib/upgrade.js';
import { Connection } from '../connection.js';
import { OwnRequest } from '../own-request.js';
import { holdsSeat, isHost, playersHere } from './roles.js';

/** @import { Command, Event, View } from '../../protocol.js' */
/** @import { Failure } from '../../lib/errors.js' */

/**
 * A player, someone who waits to be let in, or without a token a spectator.
 * @typedef {object} Person
 * @property {string} [token]
 * @property {View} view
 * @property {number} seq of that view
 * @property {Connection['send']} send
 * @property {(command: Command) => Promise<any>} attempt like `send`, but shows a failure and resolves with nothing
 * @property {() => number} serverNow
 * @property {Connection['follow']} follow
 * @property {Connection['post']} post
 * @property {Connection['overhear']} overhear
 * @property {OwnRequest} [request] until they are let in
 * @property {Promise<boolean | void>} [joining] their try for a free seat: true if its token replaces this one
 * @property {string} [leavingFor] the page to show once they have left on purpose
 */

/** @typedef {{connection: Connection, closer: AbortController, person?: Person, trouble?: Failure}} Entry */

/**
 * @typedef {object} Listener
 * @property {(current: Person, events: Event[]) => void} changed first called once everyone is connected
 * @property {(trouble?: Failure) => void} status
 * @property {(token: string | undefined, error: Failure) => void} refused
 */

export class People {
  /** @type {Map<string | undefined, Entry>} by token */
  #entries = new Map();
  /** @type {Person | undefined} */
  #current;
  /** @type {{seq: number, events: Event[]}[]} heard by someone, but not yet by the current person */
  #unshown = [];
  #heardSeq = -1;
  #code;
  #featured;
  #listener;
  #signal;

  /**
   * @param {{code: string, featured?: boolean}} visit
   * @param {Listener} listener
   * @param {AbortSignal} signal
   */
  constructor({ code, featured }, listener, signal) {
    this.#code = code;
    this.#featured = featured;
    this.#listener = listener;
    this.#signal = signal;
    // The sockets close last, so that the call can still say that it is leaving.
    const close = () => this.#entries.forEach(({ closer }) => closer.abort());
    signal.addEventListener('abort', () => queueMicrotask(close));
  }

  /** Those whose view has arrived. */
  get people() {
    return [...this.#entries.values()].flatMap(({ person }) => person ?? []);
  }

  get tokens() {
    return [...this.#entries.keys()].flatMap((token) => token ?? []);
  }

  /** @param {string} [token] */
  add(token) {
    if (this.#entries.has(token) || this.#signal.aborted) return;
    const closer = new AbortController();
    /** @param {View} view the first */
    const requestIn = (view) =>
      token && !view.you
        ? new OwnRequest({ code: this.#code, token }, view, () => this.#show(), closer.signal)
        : undefined;
    const connection = new Connection(
      { code: this.#code, token },
      {
        changed: (whole, events, seq) => {
          const view = this.#featured ? forAnyone(whole) : whole;
          const { send, serverNow, follow, post, overhear } = connection;
          const attempt = (/** @type {Command} */ command) => send(command).catch(showError);
          entry.person ??= {
            token,
            view,
            seq,
            send,
            serverNow,
            follow,
            post,
            overhear,
            attempt,
            request: requestIn(view),
          };
          Object.assign(entry.person, { view, seq });
          // A player's last view has no `you` either, so someone who has been let in must never seem to wait again.
          if (view.you) entry.person.request = undefined;
          entry.person.request?.follow(view, events);
          if (seq > this.#heardSeq) this.#unshown.push({ seq: (this.#heardSeq = seq), events });
          this.#show();
        },
        status: (trouble) => {
          entry.trouble = trouble;
          this.#reportStatus();
        },
        refused: (error) => this.#listener.refused(token, error),
        settled: reloadIfOutdated,
      },
      closer.signal,
    );
    /** @type {Entry} */
    const entry = { connection, closer };
    this.#entries.set(token, entry);
  }

  /** @param {string} [token] */
  remove(token) {
    const { person, closer } = this.#entries.get(token) ?? {};
    if (person?.view.table.call?.length) person.post({ type: 'leave_call' });
    closer?.abort();
    this.#entries.delete(token);
    this.#show();
    if (this.#current) this.#reportStatus();
  }

  reconnect = () => this.#entries.forEach(({ connection, trouble }) => trouble && connection.connect());

  #reportStatus() {
    this.#listener.status([...this.#entries.values()].find(({ trouble }) => trouble)?.trouble);
  }

  #show() {
    const { people } = this;
    // Shown any sooner, the first person's cards would be uncovered.
    if (people.length === 0 || (!this.#current && people.length < this.#entries.size)) return;
    const current = (this.#current = chooseCurrent(people, this.#current));
    const due = this.#unshown.filter(({ seq }) => seq <= current.seq);
    this.#unshown = this.#unshown.slice(due.length);
    this.#listener.changed(
      current,
      due.flatMap(({ events }) => events),
    );
  }
}

/**
 * A spectator's view without what `GET /api/tv` leaves out, so that no part of the page can show it.
 * @param {View} view
 * @returns {View}
 */
const forAnyone = (view) => ({ ...view, chat: {}, table: { ...view.table, requests: {}, call_link: undefined } });

/**
 * A second token of someone who is here already. The cookie may bring back several of one person's.
 * @param {Person[]} people
 */
export const spareToken = (people) =>
  playersHere({ people }).find(({ view }, i, all) =>
    all.slice(0, i).some((earlier) => earlier.view.you?.member === view.you?.member),
  )?.token;

/**
 * The screen goes to whoever is on turn, and between games to the host. Otherwise it stays where it is.
 * @param {Person[]} people
 * @param {Person} [last]
 */
function chooseCurrent(people, last) {
  const players = playersHere({ people });
  const needsScreen = (/** @type {View} */ view) => {
    const { table, game } = view;
    if (!game || game.phase === 'over') return isHost(view);
    return holdsSeat(view, game.turn) && !table.seats[game.turn].stand_in;
  };
  // Sockets don't keep step, and the screen must never go back in time.
  const next = players.find(({ view, seq }) => seq >= (last?.seq ?? 0) && needsScreen(view));
  return next ?? players.find((person) => person === last) ?? players[0] ?? people[0];
}
