/**
 * Tables with a chosen deal or position. The server's `stage` example writes one into the database, and from there
 * on the real server runs it.
 */
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { BINARY } from './server.js';

const STAGE = join(dirname(BINARY), 'examples', 'stage');
const NAMES = ['Ann', 'Bo', 'Cy', 'Dilarə', 'Eli', 'Grandma Josephine', 'Gus', 'Hal'];

/**
 * Stores a table. `players` has a name or `{bot: level}` for each seat, and a name given twice plays two colours.
 * With `seed` alone the game waits for the cut. With any of `pegs` (each seat's pegs that have left start), `hands`
 * (or `hand`, for seat 0), `turn`, `discards` or `draw` (the top of the pile), it is under way there.
 */
export async function stageTable(
  world,
  { size = 4, players = NAMES.slice(0, size), rules, seed, dealer, hand, ...rest },
) {
  const position = { ...(hand && { hands: [hand] }), ...rest };
  const staging = promisify(execFile)(STAGE, [world.server.database]);
  const isUnderWay = Object.keys(position).length > 0;
  staging.child.stdin.end(JSON.stringify({ players, rules, seed, dealer, ...(isUnderWay && { position }) }));
  const { code, tokens } = JSON.parse((await staging).stdout);
  const ticket = (seat) => ({ code, token: tokens[seat], seat });
  return { code, tokens, ticket, connect: (seat) => world.connect(ticket(seat)) };
}

/** Stages a table and connects every person at it: `seats` has a `Seat` for each, and `ann` is the first. */
export async function stageAndConnect(world, staging) {
  const table = await stageTable(world, staging);
  const seats = await Promise.all(table.tokens.map((token, seat) => token && table.connect(seat)));
  return { ...table, seats, ann: seats[0] };
}

/** The same, with a page open in seat 0. */
export async function openStaged(world, staging, pageOptions) {
  const table = await stageAndConnect(world, staging);
  return { ...table, page: await world.open(table.ticket(0), pageOptions) };
}

/** Waits for a `Seat`'s turn and uses this card: the way that ends in `to`, if there are several. */
export async function playCard(seat, card, to) {
  const { game, you } = await seat.until((view) => view.you.legal.length > 0);
  const action = you.legal.find((each) => each.card === card && (!to || each.steps?.[0].to === to));
  assert.ok(action, `${card} can be played`);
  await seat.send({ type: 'act', turn_id: game.turn_id, action });
  await seat.until((view) => view.game.turn_id > game.turn_id || view.game.phase === 'over');
}

/** Resolves with the first turn that a `Seat` hears of, as the action that was sent. */
export async function firstAction(seat) {
  const find = () => seat.events.find(({ type }) => type === 'play' || type === 'discard');
  await seat.until(find);
  const { type: kind, card, moves } = find();
  return { kind, card, ...(moves && { steps: moves.filter(({ hit }) => !hit).map(({ peg, to }) => ({ peg, to })) }) };
}

/** A busy middle game: every seat has three pegs on the track and one at home. */
export const crowded = (size) =>
  [...Array(size).keys()].map((seat) =>
    seat === 0
      ? [`T${18 * size - 1}`, 'T8', 'T21', 'H5']
      : [`T${18 * seat + 8}`, `T${18 * seat + 9}`, `T${18 * seat - 5}`, 'H4'],
  );
