import assert from 'node:assert/strict';
import { after, afterEach, before } from 'node:test';
import { launchChromium, SCREENS } from './browser.js';
import { Seat } from './seat.js';
import { Server } from './server.js';

export { assertAccessible, INSECURE_HOST, SCREENS } from './browser.js';

/** The house rules that make the shortest game. */
export const SHORT_GAME = { pegs_home: 3, one_out: true };

/** A server and a browser, with the people of one test. */
export class World {
  #seats = [];
  #faults = [];
  #browserOptions;

  constructor({ notifications, args, ...serverOptions } = {}) {
    this.#browserOptions = { notifications, args };
    this.server = new Server(serverOptions);
  }

  async start() {
    await this.server.start();
    this.browser = await launchChromium(this.#browserOptions);
  }

  async stop() {
    await this.browser?.close();
    await this.server.stop();
  }

  /** Sends everyone home, and fails if a page threw or broke its Content-Security-Policy. */
  async reset() {
    for (const seat of this.#seats.splice(0)) seat.close();
    await Promise.all(this.browser.contexts().map((context) => context.close()));
    assert.deepEqual(this.#faults.splice(0), []);
  }

  /** Makes a table over the API, and returns its connected host. */
  async createTable(options = {}) {
    return this.connect(await this.server.post('/api/tables', { seats: 4, name: 'Ann', ...options }));
  }

  async join(code, name, options = {}) {
    return this.connect({ code, ...(await this.server.post(`/api/tables/${code}/join`, { name, ...options })) });
  }

  /** Connects a `Seat`; with no token it watches. */
  connect(ticket) {
    const seat = new Seat(this.server, ticket);
    this.#seats.push(seat);
    return seat.connect();
  }

  /**
   * A blank page in a browser profile of its own. `screen` names one of SCREENS, `firstGame` turns the tips on,
   * a `newcomer` has yet to be offered them, `browser` is another one to use, and the rest go to Playwright's `newContext`.
   */
  async newPage({ screen = 'laptop', touch = false, firstGame = false, newcomer = false, browser, ...options } = {}) {
    const context = await (browser ?? this.browser).newContext({
      viewport: SCREENS[screen],
      hasTouch: touch,
      locale: 'en-US',
      reducedMotion: 'reduce',
      // Playwright can't intercept what a service worker fetches.
      serviceWorkers: 'block',
      ...options,
    });
    context.setDefaultTimeout(60_000);
    context.on('weberror', (failure) => this.#faults.push(failure.error().stack || failure.error().message));
    context.on('console', (message) => {
      if (message.text().includes('Content Security Policy')) this.#faults.push(message.text());
    });
    if (!newcomer) {
      const key = firstGame ? 'pegs.v1.tips' : 'pegs.v1.played';
      await context.addInitScript((name) => location.host && (localStorage[name] ??= 'true'), key);
    }
    return context.newPage();
  }

  /** Opens `path` as a new visitor. */
  async visit(path, { origin = this.server.url, ...options } = {}) {
    const page = await this.newPage(options);
    await page.goto(origin + path);
    return page;
  }

  /** Opens a page in a seat, by its private link; with no token, a spectator's page. */
  async open({ code, token }, options) {
    const page = await this.visit(token ? `/t/${code}#token=${token}` : `/t/${code}?watch`, options);
    await page.locator('.room[data-screen]').waitFor();
    return page;
  }
}

/** Gives a test file its `World`. Options: `botDelayMs`, `flags` for `pegs serve`, `webDir`, and `args` for Chromium. */
export function setUp(serverOptions) {
  const world = new World(serverOptions);
  before(() => world.start());
  afterEach(() => world.reset());
  after(() => world.stop());
  return world;
}
