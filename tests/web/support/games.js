/** Seeded games on the real server, under random house rules or sheets, for checks that must hold of every move. */
import { createHash } from 'node:crypto';
import { Seat } from '../../browser/support/seat.js';
import { stageTable } from '../../browser/support/staged.js';

/** No name is part of another, or of any text, so a sentence can be searched for them. */
const NAMES = ['Ann', 'Bob', 'Cyd', 'Dilarə', 'Eli', 'Fay', 'Gus', 'Ivy'];
const SIZES = [4, 6, 8];

/** `random(n)` is a whole number below `n`, and `random.pick(items)` one of those. */
export function seeded(seed) {
  let drawn = 0;
  const random = (below) => createHash('md5').update(`${seed} ${drawn++}`).digest().readUInt32BE() % below;
  return Object.assign(random, { pick: (items) => items[random(items.length)] });
}

/** Every key drawn, and a few powers changed on half of the ranks. The words stay, so that the sentences can be read. */
async function randomSheet(server, { sheet_values: values, powers }, random) {
  const POWERS = ['out', 'walk', 'split', 'must_split', 'swap', 'jump', 'corner'];
  const walk = () => [...new Set(Array.from({ length: random(3) }, () => random.pick(values.walk)))];
  const drawn = (keys) =>
    Object.fromEntries(keys.map((key) => [key, key === 'walk' ? walk() : random.pick(values[key])]));
  let sheet = drawn(Object.keys(values).filter((key) => ![...POWERS, 'words', 'pieces'].includes(key)));
  for (const rank of Object.keys(powers).filter(() => random(2) === 0)) {
    const tried = { ...sheet, cards: { ...sheet.cards, [rank]: drawn(POWERS.filter(() => random(2) === 0)) } };
    if (!(await server.post('/api/sheets', tried)).fault) sheet = tried;
  }
  return sheet;
}

/** All of a turn's legal actions, with those that `you.legal` leaves out. */
export async function allActions(seat, listed = seat.view.you.legal) {
  const beginning = ({ card, steps: [{ peg, to }], more }) => ({
    card,
    ...(more !== 'card' && { peg }),
    ...(more === 'step' && { to }),
  });
  const actions = listed.filter(({ more }) => !more);
  for (const asked of new Set(listed.filter(({ more }) => more).map((action) => JSON.stringify(beginning(action))))) {
    const { legal } = await seat.send({ type: 'list_plays', turn_id: seat.view.game.turn_id, ...JSON.parse(asked) });
    actions.push(...(await allActions(seat, legal)));
  }
  return [...new Map(actions.map((action) => [JSON.stringify(action), action])).values()];
}

/** The size goes by the seed, and so does who plays two colours: with an odd seed, the first of each team. */
async function randomTable(server, seed, random, fixedRules, hasSheet) {
  const config = await (await fetch(`${server.url}/api/config`)).json();
  const size = SIZES[seed % SIZES.length];
  const drawn = Object.entries(config.rule_values).map(([key, values]) => [key, random.pick(values)]);
  const base = hasSheet ? await randomSheet(server, config, random) : Object.fromEntries(drawn);
  const rules = { ...base, teams: random.pick([2, ...config.team_choices[size]]), ...fixedRules };
  const isSecondColour = (seat) => seed % 2 === 1 && Math.floor(seat / rules.teams) === 1;
  const players = NAMES.slice(0, size).map((name, seat) => (isSecondColour(seat) ? NAMES[seat - rules.teams] : name));
  return { size, rules, players };
}

/** Mostly heads for home, so that the game ends. Otherwise it plays anything, and a bounce or a chain of hits if it can. */
export function playful({ you: { legal } }, random) {
  const rare = legal.filter(({ hits = [], effects = [] }) => hits.length > 1 || effects[1]?.kind === 'bounced');
  if (rare.length > 0 && random(2) === 0) return random.pick(rare);
  if (random(5) === 0) return random.pick(legal);
  const haste = ({ steps = [], by = [], overshoots }) =>
    (overshoots ? -1000 : 0) +
    100 * steps.filter(({ to }) => to.startsWith('H')).length +
    by.reduce((sum, holes) => sum + (holes || 20), 0);
  return legal.reduce((best, action) => (haste(action) > haste(best) ? action : best));
}

/**
 * Plays one game, to its end or for `mostTurns`. The same `seed` gives the same game.
 * - `rules` are house rules to fix; the others are drawn, and with `hasSheet` a whole sheet is.
 * - `choose(view, random, seat)` gives each action. It may be async, and may ask `seat` for a hint first.
 * - `position` is where to begin, as for `stageTable`; without one, the game is dealt and its record verifies.
 *
 * Resolves with `{code, size, rules, players, tokens, turns, isOver}`. Each of `turns` has the `seat` on turn, its
 * `view` beforehand, its `action`, the `event` that all heard, the pegs `before` and `after`, and the views afterwards:
 * `views` by seat, and a spectator's as `watched`.
 */
export async function playGame(
  server,
  seed,
  { rules, hasSheet, mostTurns = Infinity, choose = playful, position } = {},
) {
  const random = seeded(seed);
  const table = await randomTable(server, seed, random, rules, hasSheet);
  const { code, tokens, ticket } = await stageTable({ server }, { ...table, ...position, seed });
  const people = new Map(tokens.map((token, seat) => [token, new Seat(server, ticket(seat))]));
  const [seats, spectator] = [tokens.map((token) => people.get(token)), new Seat(server, { code })];
  const everyone = [...people.values(), spectator];
  const turns = [];
  try {
    await Promise.all(everyone.map((client) => client.connect()));
    while (spectator.view.game.phase !== 'over' && turns.length < mostTurns) {
      const { turn: seat, turn_id, pegs: before, phase } = spectator.view.game;
      const { view } = seats[seat];
      const action = phase === 'cut' ? view.you.legal[0] : await choose(view, random, seats[seat]);
      await seats[seat].send({ type: 'act', turn_id, action });
      const hasMovedOn = ({ game }) => game.turn_id > turn_id || game.phase === 'over';
      await Promise.all(everyone.map((client) => client.until(hasMovedOn)));
      if (phase === 'cut') continue;
      const [event, watched] = [spectator.events.findLast(({ card }) => card), spectator.view];
      const views = seats.map((client) => client.view);
      turns.push({ seat, view, action, event, before, after: watched.game.pegs, views, watched });
    }
  } finally {
    for (const client of everyone) client.close();
  }
  return { code, ...table, tokens, turns, isOver: spectator.view.game.phase === 'over' };
}
