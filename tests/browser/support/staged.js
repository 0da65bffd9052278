/**
 * Deals are random, so a test that needs one exact position stages it: the real page, a socket that
 * the test answers, and the legal actions that `pegs moves` lists.
 */
import { execFileSync } from 'node:child_process';
import { BINARY } from './server.js';

const NAMES = ['Ann', 'Bo', 'Cy', 'Dilarə', 'Eli', 'Grandma Josephine', 'Gus', 'Hal'];
const COLOURS = ['red', 'blue', 'yellow', 'green', 'purple', 'orange', 'white', 'black'];
const hole = (place) => Number(place.slice(1));
const inSpot = (peg) => 18 * Math.floor(peg / 5) + 3;

/** Adds what a view says about drawing a play, and `pegs moves` leaves out. Chains of hits in a split are not staged. */
function withDrawing({ kind, card, steps, hits }, pegs) {
  if (kind !== 'play') return { kind, card };
  const track = (18 * pegs.length) / 5;
  const ahead = (peg, target) => (target - hole(pegs[peg]) + track) % track;
  const swaps = card.startsWith('2') && steps.length === 2;
  const by = steps.map(({ peg, to }) => {
    if (card === 'JOKER' || swaps || pegs[peg] === 'S') return 0;
    if (to[0] === 'H') return hole(to) + (pegs[peg][0] === 'H' ? -hole(pegs[peg]) : ahead(peg, inSpot(peg)));
    return ahead(peg, hole(to)) - (ahead(peg, hole(to)) > track / 2 ? track : 0);
  });
  const overshoots = steps
    .filter(({ peg, to }, i) => to[0] === 'T' && ahead(peg, inSpot(peg)) < by[i])
    .map(({ peg }) => peg);
  const hitsFirst = steps.length === 2 && hits.length > 0 && pegs[hits[0].peg] === steps[0].to;
  return {
    kind,
    card,
    steps,
    hits,
    by,
    ...(hitsFirst && { first_hits: 1 }),
    ...(overshoots.length > 0 && { overshoots }),
  };
}

/** The view of seat 0, on turn. `pegs` lists each seat's pegs that have left start. */
export function stagedView({ size = 4, pegs: out = [], hand, rules = {}, discards = 0, unplayable = [], log = [] }) {
  const seats = [...Array(size).keys()];
  const bySeat = seats.map((seat) => [...(out[seat] ?? []), ...'SSSSS'].slice(0, 5));
  const input = JSON.stringify({ pegs: bySeat, turn: 0, hand, rules, discards });
  const pegs = bySeat.flat();
  const legal = JSON.parse(execFileSync(BINARY, ['moves'], { input })).legal.map((action) => withDrawing(action, pegs));
  const teams = rules.teams ?? 2;
  const moving = [bySeat[0].every((place) => place[0] === 'H') ? teams : 0];
  const player = (seat) => ({
    name: NAMES[seat],
    colour: COLOURS[seat],
    kind: 'human',
    connected: true,
    stand_in: false,
  });
  return {
    table: {
      ...{ code: 'K7QM3XAD', status: 'playing', size, teams, host: 0, rules, seats: { ...seats.map(player) } },
      ...{ spectators: 0, public: false, hints: true, turn_seconds: 0, paused: false, presence_unknown: false },
      ...{ games: 1, score: Array(teams).fill(0), end_votes: [], requests: {} },
    },
    game: {
      ...{ phase: 'play', dealer: size - 1, turn: 0, turn_id: 41, turn_since: Date.now(), moving, pegs: { ...pegs } },
      ...{ hand_sizes: { ...seats.map(() => 5) }, draw_pile: 120, discard_top: log.at(-1)?.card ?? 'KD' },
      ...{ progress: seats.slice(0, teams).map((team) => 34 - 3 * team), seed_hash: '9f86d081884c7d65'.repeat(4) },
    },
    you: { seat: 0, hand, moving, legal, unplayable },
    log: { ...log },
    chat: {},
  };
}

/** Opens a page on a staged view. `sent()` resolves with the action that it sends; `push` sends a diff. */
export async function openStaged(world, view, options) {
  const { code, token } = await world.server.post('/api/tables', { seats: 4, name: 'Ann' });
  const page = await world.newPage(options);
  const acts = [];
  let onAct;
  let line;
  let seq = 100;
  const reply = (message) => line.send(JSON.stringify(message));
  await page.routeWebSocket(/\/ws$/, (socket) => {
    line = socket;
    socket.onMessage((text) => {
      const { type, id, action } = JSON.parse(text);
      if (type === 'hello')
        return reply({
          type: 'snapshot',
          seq,
          view: { ...view, table: { ...view.table, code } },
          now: Date.now(),
          build,
        });
      if (type !== 'act') return reply({ type: 'ok', id, seq });
      acts.push({ id, action });
      onAct?.();
    });
  });
  const html = await (await fetch(world.server.url)).text();
  const build = html.match(/name="build" content="(.*?)"/)[1];
  await page.goto(`${world.server.url}/t/${code}#token=${token}`);
  await page.locator('.board').waitFor();
  return {
    page,
    acts,
    reply,
    /** Shows another view on the same page, as a new game. */
    async restage({ table, game, ...rest }) {
      for (const { id } of acts.splice(0)) reply({ type: 'ok', id, seq });
      seq++;
      const next = { ...rest, table: { ...table, code, games: seq }, game: { ...game, turn_id: seq } };
      reply({ type: 'snapshot', seq, view: next, now: Date.now(), build });
      await page.locator(`.game[data-turn-id="${seq}"]`).waitFor();
    },
    push: (patch, events = []) => reply({ type: 'diff', seq: ++seq, patch, events }),
    async sent() {
      if (acts.length === 0) await new Promise((resolve) => (onAct = resolve));
      return acts.at(-1).action;
    },
  };
}

/** A busy middle game: every seat has three pegs on the track and one at home. */
export const crowded = (size) =>
  [...Array(size).keys()].map((seat) =>
    seat === 0
      ? [`T${18 * size - 1}`, 'T8', 'T21', 'H5']
      : [`T${18 * seat + 8}`, `T${18 * seat + 9}`, `T${18 * seat - 5}`, 'H4'],
  );
