/** This device's part in a table's call: its microphone, and a peer for each other device. */

import { Microphone } from './microphone.js';
import { Peer } from './peer.js';
import { Signalling } from './signalling.js';

/** @import { Caller, IceServer } from '../../protocol.js' */
/** @import { Room } from '../../net/room/room.js' */

/** A server that has restarted lists only the callers who are back so far. The others are kept for this long. */
const RETURN_MS = 15_000;

/** A page sends a copy to each of the others, and all of them must fit in 300 kbit/s. @param {number} seats */
const speechRate = (seats) => (seats > 6 ? 16_000 : 24_000);

export class Call {
  /** @type {Map<number, Peer>} by the caller's id */
  #peers = new Map();
  /** @type {Map<number, number>} the peers who have not been listed since a reconnection, and when to give up each */
  #awaited = new Map();
  /** @type {IceServer[]} */
  #iceServers = [];
  #room;
  #signalling;
  #changed;

  /**
   * @param {Room} room
   * @param {{since: number, silenced: number[]}} settings `silenced` lists the members who are not played
   * @param {{changed: () => void, ended: () => void}} listener
   * @param {AbortSignal} signal hangs up, and releases the microphone
   */
  constructor(room, { since, silenced }, { changed, ended }, signal) {
    this.#room = room;
    this.#changed = () => signal.aborted || changed();
    this.silenced = new Set(silenced);
    this.microphone = new Microphone(() => {
      if (signal.aborted) return;
      this.tend();
      for (const peer of this.peers) peer.followMicrophone();
      // A browser that would not play by itself may do so while the microphone is open.
      this.#play();
      changed();
    });
    this.#signalling = new Signalling(
      room,
      since,
      {
        listed: ({ you, callers, ice_servers }) => this.#list(you, callers, ice_servers),
        signalled: (from, data) => this.#peers.get(from)?.receive(data),
        reconnected: () => this.#awaitEveryone(),
        ended,
      },
      signal,
    );
    signal.addEventListener('abort', () => {
      this.microphone.turnOff();
      for (const id of this.#peers.keys()) this.#drop(id);
    });
  }

  get peers() {
    return [...this.#peers.values()];
  }

  /** Whether the server has said who is in the call, and can say when that changes. */
  get isListed() {
    return this.#signalling.isOpen;
  }

  get hasRelay() {
    return this.#iceServers.some(({ credential }) => credential);
  }

  /** Does what is due, and hangs up on anyone who has lost their seat. */
  tend() {
    const seated = Object.values(this.#room.view.table.seats).map(({ member }) => member);
    for (const [id, { caller }] of this.#peers) {
      const isOverdue = this.#signalling.isOpen && Date.now() > (this.#awaited.get(id) ?? Infinity);
      if (isOverdue || !caller.members.some((member) => seated.includes(member))) this.#drop(id);
    }
    this.#signalling.tend(this.microphone.status === 'on');
    if (this.#signalling.isOpen) for (const peer of this.peers) peer.tend();
  }

  /** Starts again whatever the device stopped while it was locked, or would not start without a tap. */
  revive() {
    this.microphone.revive();
    this.#play();
  }

  /** @param {Peer} peer */
  isSilenced = ({ caller }) => caller.members.some((member) => this.silenced.has(member));

  /** @param {Peer} peer @param {boolean} on */
  silence(peer, on) {
    for (const member of peer.caller.members) this.silenced[on ? 'add' : 'delete'](member);
    peer.silence(on);
    this.#changed();
  }

  #play() {
    for (const peer of this.peers) void peer.play();
  }

  /** @param {number} you @param {Caller[]} callers @param {IceServer[]} iceServers */
  #list(you, callers, iceServers) {
    this.#iceServers = iceServers;
    const members = callers.flatMap((caller) => caller.members);
    for (const [id, { caller }] of this.#peers) {
      const mayReturn = this.#awaited.has(id) && !caller.members.some((member) => members.includes(member));
      if (!mayReturn && !callers.some((listed) => listed.id === id)) this.#drop(id);
    }
    for (const caller of callers.filter(({ id }) => id !== you)) {
      const peer = this.#peers.get(caller.id) ?? this.#add(caller, you < caller.id);
      peer.caller = caller;
      peer.silence(this.isSilenced(peer));
      this.#awaited.delete(caller.id);
    }
    this.tend();
    this.#changed();
  }

  #awaitEveryone() {
    for (const [id, peer] of this.#peers) {
      this.#awaited.set(id, Date.now() + RETURN_MS);
      peer.tryAfresh();
    }
    this.tend();
  }

  /** @param {Caller} caller @param {boolean} dials */
  #add(caller, dials) {
    const peer = new Peer(caller, {
      dials,
      send: (data) => this.#signalling.send(caller.id, data),
      settings: () => ({ iceServers: this.#iceServers, bitsPerSecond: speechRate(this.#room.view.table.size) }),
      // Without a track nothing is encoded, which spares an old tablet most of a call's work.
      track: () => (this.microphone.state === 'on' ? this.microphone.track : null),
      changed: this.#changed,
    });
    this.#peers.set(caller.id, peer);
    return peer;
  }

  /** @param {number} id */
  #drop(id) {
    this.#peers.get(id)?.close();
    this.#peers.delete(id);
    this.#awaited.delete(id);
    this.#changed();
  }
}
