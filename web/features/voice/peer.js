/** Another device in the call: keeps a link to it, and plays what it sends. */

import { h } from '../../lib/dom.js';
import { randomKey } from '../../lib/random.js';
import { Link } from './link.js';

/** @import { Caller } from '../../protocol.js' */
/** @import { Settings, Signal } from './link.js' */

/**
 * @typedef {object} Line what a peer needs of this device
 * @property {boolean} dials this side makes the offers, so that two never cross
 * @property {(data: string) => void} send
 * @property {() => Settings} settings
 * @property {() => MediaStreamTrack | null} track
 * @property {() => void} changed
 */

const REPEAT_OFFER_MS = 3000;
/** How long a link that worked may stay broken. Short breaks mend themselves. */
const BROKEN_MS = 4000;
/** How long a new link has to connect. The wait grows with each one that doesn't. */
const [CONNECT_MS, LONGEST_CONNECT_MS] = [15_000, 60_000];
const UNREACHABLE_MS = 12_000;

/** A link may be closed in the middle of any step, and a signal may hold anything. A link that fails is replaced. */
const ignore = () => {};

export class Peer {
  /** The last link was negotiated but never connected. */
  isUnreachable = false;
  /** The browser wants a tap before it plays. */
  isBlocked = false;
  /** @type {Link | undefined} */
  #link;
  #audio = document.body.appendChild(h('audio'));
  #redialAt = 0;
  #repeatAt = 0;
  #failures = 0;
  #hasWorked = false;
  /** @type {number | undefined} */
  #negotiatedAt;
  /** @type {number | undefined} */
  #lastPacket;
  #line;

  /**
   * @param {Caller} caller
   * @param {Line} line
   */
  constructor(caller, line) {
    this.caller = caller;
    this.#line = line;
  }

  get isConnected() {
    return this.#link?.state === 'connected';
  }

  /** @param {boolean} silenced */
  silence(silenced) {
    this.#audio.muted = silenced;
  }

  /** Does what is due. It is called only while signals can get through, since a broken link is better than none. */
  tend() {
    const now = Date.now();
    if (this.isConnected) return;
    // A link that worked and then broke may only lead to a device that has gone to sleep.
    if (this.#link?.isNegotiated && !this.#hasWorked) this.#negotiatedAt ??= now;
    if (!this.isUnreachable && now - (this.#negotiatedAt ?? now) >= UNREACHABLE_MS) {
      this.isUnreachable = true;
      this.#line.changed();
    }
    if (!this.#line.dials) return;
    if (now >= this.#redialAt) this.#dial();
    else if (now >= this.#repeatAt && !this.#link?.isNegotiated) {
      this.#repeatAt = now + REPEAT_OFFER_MS;
      this.#link?.sendDescription();
    }
  }

  /** This device may be on another network now, so a link that is still trying has the wrong addresses. */
  tryAfresh() {
    if (this.isConnected) return;
    this.#failures = this.#redialAt = 0;
    this.#negotiatedAt = undefined;
  }

  /** @param {string} data */
  receive(data) {
    this.#receive(data).catch(ignore);
  }

  followMicrophone() {
    this.#link?.speakWith(this.#line.track()).catch(ignore);
  }

  async play() {
    if (!this.#audio.srcObject) return;
    const isBlocked = await this.#audio.play().then(
      () => false,
      ({ name }) => name === 'NotAllowedError',
    );
    if (isBlocked === this.isBlocked) return;
    this.isBlocked = isBlocked;
    this.#line.changed();
  }

  /** From 0 to 1. It is 0 if nothing has come since the last call. */
  level() {
    const { level = 0, packet } = this.#link?.latestSound() ?? {};
    const isNew = packet !== this.#lastPacket;
    this.#lastPacket = packet;
    return isNew ? level : 0;
  }

  close() {
    this.#link?.close();
    this.#audio.srcObject = null;
    this.#audio.remove();
  }

  async #dial() {
    this.#redialAt = Date.now() + Math.min(++this.#failures * CONNECT_MS, LONGEST_CONNECT_MS);
    this.#repeatAt = Date.now() + REPEAT_OFFER_MS;
    try {
      await this.#replaceLink(randomKey()).offer();
      this.followMicrophone();
    } catch {
      // It is dialled again in its time.
    }
  }

  /** @param {string} data */
  async #receive(data) {
    /** @type {Signal} */
    const signal = JSON.parse(data);
    const isNewOffer = !this.#line.dials && signal.description?.type === 'offer' && signal.link !== this.#link?.id;
    if (isNewOffer) this.#replaceLink(signal.link);
    if (signal.link === this.#link?.id) await this.#link.receive(signal);
    this.followMicrophone();
  }

  /** @param {string} id */
  #replaceLink(id) {
    this.#link?.close();
    this.#negotiatedAt = undefined;
    this.#hasWorked = false;
    this.#link = new Link(id, this.#line.settings(), {
      send: (signal) => this.#line.send(JSON.stringify(signal)),
      play: (track) => {
        this.#audio.srcObject = new MediaStream([track]);
        void this.play();
      },
      changed: () => {
        if (this.isConnected) {
          this.#hasWorked = true;
          this.#negotiatedAt = undefined;
          this.isUnreachable = false;
          this.#failures = 0;
        } else if (this.#hasWorked) this.#redialAt = Date.now() + BROKEN_MS;
        this.#line.changed();
      },
    });
    this.#line.changed();
    return this.#link;
  }
}
