/** The server's time, whatever is done to the device's clock. */

const TOLERANCE_MS = 2000;

/** Changes when the device's clock is set, and on some devices when they sleep. */
const clockGap = () => Date.now() - performance.now();

export class ServerClock {
  #offset = clockGap();
  #gap = clockGap();

  /** @param {number} time the server's, just now */
  set(time) {
    this.#offset = time - performance.now();
    this.#gap = clockGap();
  }

  now() {
    if (Math.abs(clockGap() - this.#gap) > TOLERANCE_MS) this.#check();
    return performance.now() + this.#offset;
  }

  /** `performance.now` may have stood still during sleep, and only the server can tell. */
  async #check() {
    this.#gap = clockGap();
    const response = await fetch('/healthz', { cache: 'no-store' }).catch(() => undefined);
    // The header is rounded down to a second.
    const time = Date.parse(response?.headers.get('date') ?? '') + 500;
    if (Math.abs(time - this.now()) > TOLERANCE_MS) this.set(time);
  }
}
