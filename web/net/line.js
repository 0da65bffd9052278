/** A WebSocket that comes back by itself, and notices when it has died silently. */

/** The server pings every 15 s. */
const SILENCE_MS = 25_000;
const CONNECT_MS = 8000;
const WAKE_MS = 700;
const CLOCK_TICK_MS = 1000;
const RESTARTING = 1012;
const REFUSED = 1008;
const DISPLACED = 4001;

/**
 * How long to wait before a new attempt: at random, so that all pages don't come back at once.
 * @param {number} failures attempts in a row that failed
 * @param {number} [closeCode]
 */
export function retryDelay(failures, closeCode) {
  const longest =
    closeCode === REFUSED ? 15_000 : closeCode === RESTARTING ? 1500 : Math.min(300 * 2 ** failures, 3000);
  return longest * (0.25 + 0.75 * Math.random());
}

/**
 * @typedef {object} Listener
 * @property {() => void} opened
 * @property {(message: any) => void} heard
 * @property {(displaced: boolean) => void} dropped if displaced by a newer tab, it waits for `connect`
 * @property {() => void} probe should say something that the server answers
 */

export class Line {
  /** @type {WebSocket | undefined} */
  #socket;
  /** Fires when the server has been silent too long, or when it is time for a new attempt. */
  #timer = 0;
  #deadline = Infinity;
  #failures = 0;
  #displaced = false;
  #url;
  #listener;

  /**
   * @param {string} url
   * @param {Listener} listener
   * @param {AbortSignal} signal closes it for good
   */
  constructor(url, listener, signal) {
    this.#url = url;
    this.#listener = listener;
    const wake = () => this.#wake();
    for (const type of ['visibilitychange', 'pageshow', 'online'])
      addEventListener(type, wake, { signal, capture: true });
    addEventListener('offline', () => this.#probe(), { signal });
    // A laptop that slept tells the page nothing, but its clock jumps.
    let lastTick = Date.now();
    const clock = setInterval(() => {
      if (Date.now() - lastTick > 10 * CLOCK_TICK_MS) wake();
      lastTick = Date.now();
    }, CLOCK_TICK_MS);
    signal.addEventListener('abort', () => {
      clearInterval(clock);
      this.#hangUp();
    });
  }

  connect() {
    this.#hangUp();
    this.#displaced = false;
    const socket = (this.#socket = new WebSocket(this.#url));
    socket.onopen = () => this.#listener.opened();
    socket.onclose = ({ code }) => this.#drop(retryDelay(this.#failures++, code), code === DISPLACED);
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.type === 'snapshot') this.#failures = 0;
      this.#deadline = Infinity;
      this.expectWithin(SILENCE_MS);
      this.#listener.heard(message);
    };
    this.expectWithin(CONNECT_MS);
  }

  /** @param {object} message */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  /**
   * Gives the socket up unless the server is heard in time.
   * @param {number} ms
   */
  expectWithin(ms) {
    if (!this.#socket || Date.now() + ms >= this.#deadline) return;
    this.#setTimer(ms, () => this.#drop(0, false));
    this.#deadline = Date.now() + ms;
  }

  #wake() {
    if (document.hidden || this.#displaced) return;
    if (this.#socket) this.#probe();
    else this.connect();
  }

  #probe() {
    this.#listener.probe();
    // Timers stand still while a device sleeps, so an earlier deadline may be far off yet.
    this.#deadline = Infinity;
    this.expectWithin(WAKE_MS);
  }

  /**
   * @param {number} retryMs
   * @param {boolean} displaced
   */
  #drop(retryMs, displaced) {
    this.#hangUp();
    this.#displaced = displaced;
    if (!displaced) this.#setTimer(retryMs, () => this.connect());
    this.#listener.dropped(displaced);
  }

  /**
   * @param {number} ms
   * @param {() => void} then
   */
  #setTimer(ms, then) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(then, ms);
  }

  #hangUp() {
    clearTimeout(this.#timer);
    this.#deadline = Infinity;
    const socket = this.#socket;
    this.#socket = undefined;
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }
}
