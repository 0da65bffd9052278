/** What the tips and the rules card teach is held to what the referee allows under each house rule that they touch on. */
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { speak } from './support/texts.js';
import { lessonsFor } from '../../web/game/turn/lessons.js';
import { guideText, TOPICS } from '../../web/game/words/guide.js';
import { Server } from '../browser/support/server.js';
import { boardReader } from './support/boards.js';
import { playGame } from './support/games.js';

const server = new Server();
before(() => Promise.all([server.start(), speak()]));
after(() => server.stop());

/** The first seat can only play its joker, and the second nothing at all. */
const STUCK = { pegs: [[], [], ['T39'], ['T60']], hands: [['JOKER', '3C'], ['4C']] };
const TABLES = [
  [{ joker: 'optional', mercy: 0, team_pegs: false, teams: 2, partner_on_in_spot: 'blocks' }, STUCK],
  [{ joker: 'forced', mercy: 0, teams: 4 }, STUCK],
  [
    { mercy: 2, teams: 2 },
    { hands: [['3C']], discards: 2 },
  ],
  [{ teams: 2, team_pegs: true, partner_on_in_spot: 'bounces' }, STUCK],
];

/** What the turn allows or forces, each with the words that the lessons must have for it. */
function needs({ view: { you }, seat, before: board }, read) {
  const plays = you.legal.filter(({ kind }) => kind === 'play');
  const [jokers, others] = [true, false].map((wanted) => plays.filter(({ card }) => (card === 'JOKER') === wanted));
  const mayDiscard = plays.length < you.legal.length;
  const helps = plays.some(({ steps }) => read.owner(steps[0].peg) !== seat);
  return {
    'you may keep a joker': mayDiscard && jokers.length > 0,
    'you must, even with a joker': !mayDiscard && jokers.length > 0 && others.length === 0,
    'you may bring a peg out instead': mayDiscard && others.length > 0,
    'the peg bounces': plays.some(({ steps, hits }) => steps.length === 1 && hits[0]?.peg === steps[0].peg),
    'any peg of your team, at any time': helps && !read.isAllHome(board, seat),
  };
}

test('the lessons allow what the turn allows, and speak of teams only where there are any', async () => {
  const met = new Set();
  for (const [rules, position] of TABLES) {
    const game = await playGame(server, 0, { rules, position, mostTurns: 2 });
    for (const turn of game.turns) {
      const basics = TOPICS.map((topic) => guideText(turn.view.table, topic)).join(' ');
      const lessons = lessonsFor(turn.view).map(({ text }) => text);
      assert.ok(!lessons.includes(''));
      assert.equal(/team/.test(basics + lessons), rules.teams < game.size);
      for (const [words, isNeeded] of Object.entries(needs(turn, boardReader(game)))) {
        if (!isNeeded) continue;
        assert.ok(basics.includes(words), `"${words}" under ${JSON.stringify(game.rules)}`);
        met.add(words);
      }
    }
  }
  assert.equal(met.size, 5, `only ${[...met]}`);
});
