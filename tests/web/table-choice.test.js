import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { narrow, withPick } from '../../web/game/turn/choice.js';
import { Seat } from '../browser/support/seat.js';
import { Server } from '../browser/support/server.js';
import { crowded, stageTable } from '../browser/support/staged.js';

const server = new Server();
before(() => server.start());
after(() => server.stop());

/** What the server lists for seat 0 in a position. */
async function legalIn(position) {
  const { ticket } = await stageTable({ server }, position);
  const seat = await new Seat(server, ticket(0)).connect();
  seat.close();
  return seat.view.you.legal;
}

const TABLES = [
  [4, {}],
  [8, { nine: 'may_split', two: 'may_swap' }],
  [8, { partner_on_in_spot: 'bounces', teams: 4 }],
  [6, { two: 'may_swap', team_pegs: true }],
];

/** Every action that tapping can reach, with the fewest taps between the card and Play. */
function reachable(actions) {
  const taps = new Map();
  const queue = [[]];
  for (const picks of queue) {
    const { action, options } = narrow(actions, picks);
    const further = options.filter(({ depth }) => depth > (picks.at(-1)?.depth ?? -1));
    assert.ok(action || further.length > 0, `a dead end after ${picks.map(({ key }) => key)}`);
    assert.ok(options.filter(({ kind }) => kind === 'peg' || kind === 'target').length <= 8);
    if (action && !taps.has(action)) taps.set(action, picks.length);
    queue.push(...further.map((option) => withPick(picks, option)));
  }
  return taps;
}

for (const [size, rules] of TABLES) {
  test(`at ${size} seats with ${JSON.stringify(rules)}, every legal action can be chosen and no choice is a dead end`, async () => {
    const hand = ['AS', '2C', '5D', '7H', '9D', 'JOKER'];
    const legal = await legalIn({ size, pegs: crowded(size), hand, rules });
    for (const card of hand) {
      const actions = legal.filter((action) => action.card === card);
      const taps = reachable(actions);
      assert.equal(taps.size, actions.length, card);
      const ordinary = actions.filter(({ steps, overshoots }) => steps.length === 1 && !overshoots && card !== 'JOKER');
      // With the whole team's pegs to choose from, one more tap may ask whose.
      for (const action of ordinary) assert.ok(taps.get(action) <= (rules.team_pegs ? 2 : 1), JSON.stringify(action));
    }
  });
}
