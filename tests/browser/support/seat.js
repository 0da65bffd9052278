import { EventEmitter, once } from 'node:events';
import WebSocket from 'ws';
import { mergePatch } from '../../../web/net/merge-patch.js';

const PATIENCE_MS = 60_000;

/** A player, or without a token a spectator, driven over a real socket with no page. */
export class Seat {
  #changes = new EventEmitter();
  #answers = new Map();
  #nextId = 1;
  #socket;
  view;
  /** Every event heard so far. */
  events = [];

  constructor(server, { code, token, seat }) {
    Object.assign(this, { server, code, token, seat });
  }

  async connect() {
    this.close();
    this.view = undefined;
    this.#socket = new WebSocket(`${this.server.url.replace('http', 'ws')}/api/tables/${this.code}/ws`);
    this.#socket.on('message', (text) => this.#receive(JSON.parse(text)));
    // Tests kill the server on purpose; `until` reports a seat that stays deaf.
    this.#socket.on('error', () => {});
    await once(this.#socket, 'open');
    this.#socket.send(JSON.stringify({ type: 'hello', token: this.token }));
    await this.until(() => true);
    return this;
  }

  close() {
    this.#socket?.terminate();
  }

  #receive(message) {
    // A ping is no change, or a wait that fails would never end.
    if (message.type === 'ping') return;
    if (message.type === 'snapshot') this.view = message.view;
    if (message.type === 'diff') {
      this.view = mergePatch(this.view, message.patch);
      this.events.push(...(message.events ?? []));
    }
    this.#answers.get(message.id)?.(message);
    this.#answers.delete(message.id);
    this.#changes.emit('change');
  }

  /** Resolves with the `ok`, and rejects with an Error that has the refusal's fields. */
  async send(command) {
    const id = this.#nextId++;
    const answered = new Promise((resolve) => this.#answers.set(id, resolve));
    this.#socket.send(JSON.stringify({ ...command, id }));
    const answer = await answered;
    if (answer.type === 'error') throw Object.assign(new Error(), answer);
    return answer;
  }

  /** Resolves with the view once `condition(view)` holds. */
  async until(condition) {
    while (!(this.view && condition(this.view))) {
      await once(this.#changes, 'change', { signal: AbortSignal.timeout(PATIENCE_MS) });
    }
    return this.view;
  }

  async fillWithBots(level = 'easy') {
    for (let seat = 0; seat < this.view.table.size; seat++) {
      if (!this.view.table.seats[seat]) await this.send({ type: 'add_bot', seat, level });
    }
  }

  /** As host: fills the free seats with bots and deals. */
  async start(level = 'easy') {
    await this.fillWithBots(level);
    await this.send({ type: 'start' });
  }

  /** Plays this seat's turns, by default so that the game ends soon, until `done(view)` or the game's end. */
  async playUntil(done = () => false, choose = hasty) {
    const stops = (view) => view.game?.phase === 'over' || done(view);
    for (;;) {
      const view = await this.until((now) => stops(now) || now.you.legal.length > 0);
      if (stops(view)) return view;
      await this.send({ type: 'act', turn_id: view.game.turn_id, action: await choose(view) });
    }
  }
}

/** Prefers a play that passes no home, then one that enters it, hits nobody, and goes furthest. */
export function hasty({ you }) {
  const haste = ({ steps = [], hits = [], by = [], overshoots }) =>
    (overshoots ? -1000 : 0) +
    100 * steps.filter(({ to }) => to.startsWith('H')).length -
    50 * hits.length +
    by.reduce((sum, holes) => sum + (holes || 20), 0);
  return you.legal.reduce((best, action) => (haste(action) > haste(best) ? action : best));
}
