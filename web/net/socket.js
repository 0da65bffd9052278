/** A WebSocket that reconnects by itself, and notices when it has died silently. */

/** The server pings every 15 s. */
const SILENCE_MS = 25_000;
const CONNECT_MS = 8000;
const PROBE_MS = 1000;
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
 * @typedef {object} Settings
 * @property {() => string} url asked for each attempt
 * @property {object} hello the first message on each socket
 * @property {object} ping a message that the server answers
 * @property {(message: any) => void} onMessage
 * @property {(displaced: boolean) => void} onClose if displaced by a newer tab, it waits for `connect`
 */

export class ReconnectingSocket {
  /** @type {WebSocket | undefined} the one that the server was last heard on */
  #current;
  /** @type {WebSocket | undefined} a new one, which becomes current with its first message */
  #candidate;
  /** Fires when the server has been silent too long, or when it is time for a new attempt. */
  #timer = 0;
  #failures = 0;
  #displaced = false;
  #settings;

  /**
   * @param {Settings} settings
   * @param {AbortSignal} signal closes it for good
   */
  constructor(settings, signal) {
    this.#settings = settings;
    let lastTick = Date.now();
    const wake = () => {
      lastTick = Date.now();
      this.#wake();
    };
    for (const type of ['visibilitychange', 'pageshow', 'online'])
      addEventListener(type, wake, { signal, capture: true });
    addEventListener('offline', () => this.#probe(), { signal });
    // Chromium answers the server's pings for a frozen tab, so its player would seem present and get no notification.
    document.addEventListener('freeze', () => this.#suspend(), { signal });
    document.addEventListener('resume', () => this.#displaced || this.connect(), { signal });
    // A laptop that slept tells the page nothing, but its clock jumps.
    const clock = setInterval(() => {
      if (Date.now() - lastTick > 10 * CLOCK_TICK_MS) wake();
      lastTick = Date.now();
    }, CLOCK_TICK_MS);
    signal.addEventListener('abort', () => {
      clearInterval(clock);
      this.#closeAll();
    });
  }

  /**
   * Opens a new socket. An open one may be slow rather than dead, so it stays until one of the two
   * hears from the server.
   */
  connect() {
    if (this.#candidate) return;
    this.#displaced = false;
    const socket = (this.#candidate = new WebSocket(this.#settings.url()));
    socket.onopen = () => socket.send(JSON.stringify(this.#settings.hello));
    socket.onclose = ({ code }) => this.#drop(retryDelay(this.#failures++, code), code === DISPLACED);
    socket.onmessage = ({ data }) => this.#receive(socket, JSON.parse(data));
    this.#setTimer(CONNECT_MS, () => this.#drop(0, false));
  }

  /** @param {object} message */
  send(message) {
    if (this.#current?.readyState === WebSocket.OPEN) this.#current.send(JSON.stringify(message));
  }

  /**
   * @param {WebSocket} socket
   * @param {any} message
   */
  #receive(socket, message) {
    close(socket === this.#current ? this.#candidate : this.#current);
    this.#current = socket;
    this.#candidate = undefined;
    if (message.type === 'snapshot') this.#failures = 0;
    this.#setTimer(SILENCE_MS, () => this.#drop(0, false));
    this.#settings.onMessage(message);
  }

  #wake() {
    if (document.hidden || this.#displaced) return;
    // An attempt begun before the device slept, or on another network, may hang.
    close(this.#candidate);
    this.#candidate = undefined;
    if (this.#current) this.#probe();
    else this.connect();
  }

  #suspend() {
    if (this.#displaced) return;
    this.#closeAll();
    this.#settings.onClose(false);
  }

  #probe() {
    if (!this.#current || this.#candidate) return;
    this.send(this.#settings.ping);
    this.#setTimer(PROBE_MS, () => this.connect());
  }

  /**
   * @param {number} retryMs
   * @param {boolean} displaced
   */
  #drop(retryMs, displaced) {
    this.#closeAll();
    this.#displaced = displaced;
    if (!displaced) this.#setTimer(retryMs, () => this.connect());
    this.#settings.onClose(displaced);
  }

  /**
   * @param {number} ms
   * @param {() => void} then
   */
  #setTimer(ms, then) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(then, ms);
  }

  #closeAll() {
    clearTimeout(this.#timer);
    close(this.#current);
    close(this.#candidate);
    this.#current = this.#candidate = undefined;
  }
}

/** @param {WebSocket} [socket] */
function close(socket) {
  if (!socket) return;
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
}
