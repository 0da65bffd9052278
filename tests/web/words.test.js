/** What the page says of a move is read back, and held to the boards before and after it. */
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import './support/texts.js';
import { followCalls } from '../../web/features/watch/calls.js';
import { spokenEvent, spokenPrompt } from '../../web/game/turn/announcer.js';
import { ownerLabel, pegLabel } from '../../web/game/turn/labels.js';
import { promptFor } from '../../web/game/turn/prompt.js';
import { createTurn } from '../../web/game/turn/turn.js';
import { positionText } from '../../web/game/words/history.js';
import { eventText, sufferedText } from '../../web/game/words/words.js';
import { t } from '../../web/lib/i18n.js';
import { Server } from '../browser/support/server.js';
import { boardAfter } from './support/boards.js';
import { playGame, seeded } from './support/games.js';
import { checkAllSaid } from './support/said.js';
import { all, cardWords, fit, NAME, PLACE, sentenceReader, without } from './support/sentences.js';

/** The rules that breed the rarest sentences. Half of the games have them, and the other half are short enough to be won. */
const TANGLED = { teams: 2, team_pegs: true, two: 'may_swap', partner_on_in_spot: 'bounces', nine: 'may_split' };
const GAMES = Number(process.env.PEGS_MODEL_SEEDS ?? 8);
const MOST_TURNS = 260;
const WARNING = 'Careful: this goes past the way home!';

/**
 * A round too rare to be drawn. Three opponents swap two of Ann's pegs, and two teammates each send one to her in-spot.
 * From there it bounces off Cyd, back to where it began.
 */
function playRareRound() {
  const pegs = [['T20', 'T30', 'T50'], ['T60'], ['T39'], ['T70'], [], ['T80']];
  const hands = [['JOKER'], ['2C'], ['JOKER'], ['2D'], ['JOKER'], ['2H']];
  const moverAndTarget = ['1,10', '5,2', '11,0', '15,0', '20,1', '25,0'];
  const choose = ({ game, you }) =>
    you.legal.find(
      ({ card, effects: [first] = [] }) =>
        card === hands[game.turn][0] && `${first?.peg},${first?.target}` === moverAndTarget[game.turn],
    );
  return playGame(server, 4, { rules: TANGLED, position: { pegs, hands, turn: 1 }, choose, mostTurns: 6 });
}

/** Ann goes from corner to corner, past her home. Then two of her pegs are pushed in one round. */
function playRareSheet() {
  const rules = { teams: 2, cards: { 5: { corner: true }, 3: { split: 'any_colours' } } };
  const position = { pegs: [['T0', 'T30'], ['T40'], ['T50'], ['T60']], hands: [['5C'], ['3C'], ['4C'], ['3D']] };
  const isWanted = [
    ({ by }) => by[0] === 0,
    ({ steps }) => steps[0].peg === 0,
    () => true,
    ({ steps }) => steps[0].peg === 1,
  ];
  const choose = ({ game, you }) =>
    you.legal.find((action) => action.card === position.hands[game.turn][0] && isWanted[game.turn](action)) ??
    you.legal[0];
  return playGame(server, 0, { rules: { ...rules, home_entry: 'optional' }, position, choose, mostTurns: 5 });
}

/** After two discards, a 4 brings a peg out. */
function playMercy() {
  const position = { hands: [['4C']], discards: 2 };
  const choose = ({ you }) => you.legal.find(({ kind }) => kind === 'play');
  return playGame(server, 0, { rules: { mercy: 2, one_out: false }, position, choose, mostTurns: 1 });
}

const server = new Server();
const games = [];
before(async () => {
  await server.start();
  for (let seed = 0; seed < GAMES; seed++) {
    const rules = seed % 4 < 2 ? { pegs_home: 3 } : TANGLED;
    games.push(await playGame(server, seed, { rules, mostTurns: MOST_TURNS }));
  }
  for (let seed = 0; seed < GAMES; seed++) {
    const rules = { pegs_home: 2, one_out: true };
    games.push(await playGame(server, seed, { rules, hasSheet: true, mostTurns: MOST_TURNS / 2 }));
  }
  games.push(await playRareSheet());
  games.push(await playRareRound(), await playMercy());
});
after(() => server.stop());

const ROUTE = `(${NAME})’s peg, (${PLACE}), (?:goes to (${PLACE})|ends where it began)\\.`;
const WHO_IS = `(?:(${NAME}) is an? (teammate|opponent)|(\\w+) is your (own) colour)\\.`;

/** Each of the pegs that are played must be told of, with its places on the two boards. */
function checkRoutes(read, text, { steps = [] }, before, after) {
  const told = all(text, ROUTE).map(([name, from, to]) => [
    read.seatNamed(name),
    ...[from, to ?? from].map(read.placeNamed),
  ]);
  assert.deepEqual(
    told,
    steps.map(({ peg }) => [read.owner(peg), before[peg], after[peg]]),
  );
}

/** Every one of `seats` must be told of, and whoever is told of must be that to the seat on turn. */
function checkWhoIsWho(read, text, seat, seats) {
  const told = all(text, WHO_IS).map(([name, relation, colour, own]) => {
    const other = name ? read.seatNamed(name) : read.colours.indexOf(colour);
    assert.equal(relation ?? own, read.relation(seat, other));
    return other;
  });
  for (const other of seats) assert.ok(told.includes(other), `nothing says who ${read.names[other]} is`);
}

/** Whether a play takes a peg of the seat's team from its in-spot to the next hole of the track, or over both. */
const passesHome = (read, seat, { steps = [], by, effects }) =>
  steps.some(({ peg, to }, i) => {
    const holes = effects?.[0].kind === 'corner' ? 18 : by[i];
    const behind = to[0] === 'T' && holes > 0 ? read.walk(peg, to, -holes) : [];
    return read.team(read.owner(peg)) === read.team(seat) && behind.includes(read.inSpot(read.owner(peg)));
  });

const isWon = (read, board, seat) =>
  read.names.every((_, each) => read.team(each) !== read.team(seat) || read.isAllHome(board, each));

function checkLogLine(read, text, { seat, action, before, after, event, view }) {
  const verb = action.kind === 'play' ? 'played' : 'discarded';
  const pattern = `(${NAME}) ${verb} the ([^:.]+)(?:: ([^.]+))?\\.( A run of discards allows that\\.)?( The discards were shuffled\\.)?( That wins the game\\.)?`;
  const [name, card, moves, mercy, shuffled, wins] = fit(text, pattern);
  assert.deepEqual([read.seatNamed(name), card], [seat, cardWords(action.card)]);
  if (moves) read.checkMoves(moves, seat, before, after);
  else assert.deepEqual(after, before);
  assert.equal(
    Boolean(mercy),
    action.kind === 'play' && action.card !== 'JOKER' && view.you.legal.some(({ kind }) => kind === 'discard'),
  );
  assert.equal(Boolean(shuffled), Boolean(event.reshuffled));
  assert.equal(Boolean(wins), isWon(read, after, seat));
}

function checkPosition(read, text, seat, board) {
  const told = text.split('; ').flatMap((phrase) => {
    const [inStart, words, toGo] = fit(phrase, `(\\d) in start|(${PLACE})(?: \\((\\d+) to its in-spot\\))?`);
    if (inStart) return Array(Number(inStart)).fill('S');
    const place = read.placeNamed(words);
    if (place[0] === 'T') assert.equal(read.along(place, Number(toGo ?? 0)), read.inSpot(seat));
    assert.ok(Number(toGo ?? 0) < read.holes);
    return place;
  });
  assert.deepEqual(
    told.sort(),
    read
      .pegsOf(seat)
      .map((peg) => board[peg])
      .sort(),
  );
}

test('the log, the announcements and the position are true of the boards, and call nothing "yours"', async (context) => {
  const tell = (game, hear) => {
    const read = sentenceReader(game);
    const [dealt, cut] = Object.values(game.turns[0].view.log).filter(({ type }) => type !== 'notice');
    const { table } = game.turns[0].view;
    hear(eventText(table, dealt), (text) => assert.equal(text, `${read.names.at(-1)} is the dealer.`));
    for (const [at, words] of Object.entries(cut ? ['left the deck uncut', 'cut the deck'] : []))
      hear(eventText(table, { ...cut, at: Number(at) }), (text) =>
        assert.equal(text, `${read.names.at(-2)} ${words}.`),
      );

    for (const turn of game.turns) {
      const { seat, action, before, after, event, watched } = turn;
      const line = eventText(
        watched.table,
        Object.values(watched.log).findLast(({ card }) => card),
      );
      hear(line, (text) => checkLogLine(read, text, turn));
      hear(spokenEvent(watched.table, event), (text) => {
        assert.equal(without(text, ` ${ROUTE}`), line);
        checkRoutes(read, text, action, before, after);
      });
      hear(positionText(watched, seat), (text) => checkPosition(read, text, seat, after));
      const { title, ...rest } = promptFor(watched, createTurn(watched));
      hear(title, (text) => {
        const [next, helped] = fit(text, `(${NAME})’s turn(?: · Moving pegs for (.+))?|The game is over`);
        assert.equal(next && read.seatNamed(next), isWon(read, after, seat) ? undefined : (seat + 1) % game.size);
        for (const name of helped?.split(', ') ?? [])
          assert.equal(read.team(read.seatNamed(name)), read.team(seat + 1));
        assert.deepEqual(Object.values(rest).filter(Boolean), []);
      });
    }
  };
  // No stand-in plays in these games: `tests/browser/log-names.test.js` has one.
  const kinds = /^(move|log|place)\.(?!whose|stand_in|either_way)|^say\.(route|stays)|^status\.(over|turn|moving)/;
  context.diagnostic(`${await checkAllSaid(games, tell, kinds)} texts`);
});

/** The play that the answers so far have settled: all of one, the first step of a split, or nothing. */
function settled({ action, taken }) {
  const split = taken[1]?.kind === 'distance' && taken[1].actions[0];
  if (action || !split) return action ?? {};
  return { steps: split.steps.slice(0, 1), by: split.by, hits: split.hits.slice(0, split.first_hits ?? 0) };
}

/** The seats whose pegs a play hits or swaps with. */
const victimsOf = (read, { steps = [], hits = [], effects = [] }) =>
  (effects[0]?.kind === 'swap'
    ? steps.slice(1)
    : hits.filter(({ peg }) => !steps.some((step) => step.peg === peg))
  ).map(({ peg }) => read.owner(peg));

function tellOption(read, { view, seat, before }, option, hear) {
  const holder = read.owner(option.peg);
  if (option.kind === 'owner')
    hear(ownerLabel(view, option), (text) => {
      const [name, ...relations] = fit(text, `(${NAME}), (?:an? (teammate|opponent)|your (own) colour)`);
      assert.deepEqual([read.seatNamed(name), relations.join('')], [holder, read.relation(seat, holder)]);
    });
  if (option.kind !== 'peg' && option.kind !== 'target') return;
  hear(pegLabel(view, option), (text) => {
    checkWhoIsWho(read, text, seat, option.kind === 'target' || read.team(holder) !== read.team(seat) ? [holder] : []);
    const rest = without(text, ` ${WHO_IS}`);
    const [name, place, moves, warning] = fit(rest, `(${NAME})’s peg, (${PLACE})\\.(?: ([^.]+)\\.)?( ${WARNING})?`);
    assert.deepEqual([read.seatNamed(name), read.placeNamed(place)], [holder, before[option.peg]]);
    const isMeant = (play) =>
      read.isTrue(moves, seat, before, boardAfter(before, play)) && Boolean(warning) === passesHome(read, seat, play);
    assert.ok(!moves || option.actions.some(isMeant), 'this peg has no such move');
  });
}

function tellPrompt(read, { view, seat, before }, state, hear) {
  const [prompt, choice] = [promptFor(view, state), state.choice()];
  const play = settled(choice);
  const after = boardAfter(before, play);
  hear(spokenPrompt(view, state, prompt), (text) => {
    checkRoutes(read, text, play, before, after);
    checkWhoIsWho(read, text, seat, victimsOf(read, play));
    assert.equal(text.includes(WARNING), passesHome(read, seat, play));
    if (choice.action?.kind === 'play') read.checkMoves(prompt.title, seat, before, after);
    if (choice.action?.kind === 'discard') assert.equal(prompt.title, `Discard the ${cardWords(choice.action.card)}?`);
    const [count, way] = fit(prompt.title, 'Pick a second peg: (\\d+) (ahead|back)') ?? [];
    for (const { by } of count ? choice.taken[1].actions : []) assert.equal(by[1], way === 'back' ? -count : +count);
    const [either] = fit(prompt.title, 'Pick a second peg: (\\d+) ahead or back') ?? [];
    if (either) assert.deepEqual(new Set(choice.taken[1].actions.map(({ by }) => by[1])), new Set([+either, -either]));
  });
}

test('at each step of a choice, the prompt and the labels are true of the move, and say who is who', async (context) => {
  const tell = (game, hear) => {
    const [read, random] = [sentenceReader(game), seeded(game.turns.length)];
    for (const turn of game.turns)
      for (const card of new Set([turn.action.card, random.pick(turn.view.you.hand)])) {
        const state = createTurn(
          turn.view,
          () => new Promise(() => {}),
          () => {},
        );
        state.pickCard(turn.view.you.hand.indexOf(card));
        for (let depth = -1; ;) {
          tellPrompt(read, turn, state, hear);
          const further = state.choice().options.filter((option) => option.depth > depth);
          for (const option of further) tellOption(read, turn, option, hear);
          if (further.length === 0) break;
          const option = further.find(({ actions }) => actions.includes(turn.action)) ?? random.pick(further);
          state.pick(option);
          depth = option.depth;
        }
      }
  };
  const kinds = /^(move|say|owner)\.|^ask\.(overshoot|second_peg|confirm_discard|owner)/;
  context.diagnostic(`${await checkAllSaid(games, tell, kinds)} texts`);
});

const HARM = `(?:(\\w+): )?([^.:]+?) (hit|sent|swapped|pushed) (?:your peg|(\\d) of your pegs) [^.]+\\. ?`;

/** What these turns did to a person's pegs, as a sorted list of `[verb, colour's seat, culprits' seats, pegs]`. */
function harmsIn(read, turns, seats) {
  const harms = turns.flatMap(({ seat, action: { steps = [], by, hits = [], effects = [] } }) => [
    ...hits.map(({ peg, to }) => ({ seat, peg, verb: to === 'S' ? 'hit' : 'sent' })),
    ...(effects[0]?.kind === 'swap' ? steps.map(({ peg }) => ({ seat, peg, verb: 'swapped' })) : []),
    ...steps
      .filter(({ peg }, i) => by[i] !== 0 && read.team(read.owner(peg)) !== read.team(seat))
      .map(({ peg }) => ({ seat, peg, verb: 'pushed' })),
  ]);
  return ['hit', 'sent', 'swapped', 'pushed'].flatMap((verb) =>
    seats.flatMap((own) => {
      const some = harms.filter((harm) => harm.verb === verb && read.owner(harm.peg) === own);
      const distinct = (field) => [...new Set(some.map((harm) => harm[field]))];
      return some.length > 0 ? [[verb, own, distinct('seat'), distinct('peg').length]] : [];
    }),
  );
}

test('"your peg" is said of every peg of the reader’s that was hit, swapped or pushed, and of no other', async (context) => {
  const tell = (game, hear) => {
    const read = sentenceReader(game);
    game.turns.forEach(({ view, seat }, i) => {
      const seats = [...game.players.keys()].filter((each) => read.relation(seat, each) === 'own');
      const earlier = game.turns.slice(0, i);
      const since = earlier.slice(earlier.findLastIndex((turn) => seats.includes(turn.seat)) + 1);
      hear(sufferedText(view), (text) => {
        const told = all(text, HARM).map(([colour, culprits, verb, count = 1]) => [
          verb,
          colour ? read.colours.indexOf(colour) : seats.length === 1 && seat,
          culprits.split(/,? and |, /).map(read.seatNamed),
          Number(count),
        ]);
        assert.deepEqual(told.sort(), harmsIn(read, since, seats).sort());
      });
    });
  };
  context.diagnostic(`${await checkAllSaid(games, tell, /^suffered\./)} texts`);
});

/** Chances that wander and sometimes leap, so that the lead changes in every way. The real ones seldom do in a test. */
function wanderingChances(random, teams, points) {
  let weights = Array(teams).fill(50);
  return Array.from({ length: points }, () => {
    const reach = random(4) === 0 ? 60 : 10;
    weights = weights.map((weight) => Math.min(100, Math.max(1, weight + random(2 * reach + 1) - reach)));
    const sum = weights.reduce((a, b) => a + b);
    return weights.map((weight) => Math.round((100 * weight) / sum));
  });
}

const leads = (chances, team, margin = 1) =>
  chances.every((other, each) => each === team || chances[team] - other >= margin);

/** `curve` ends with the chances after the turn. */
function checkCall(read, text, { seat, before, after }, curve) {
  const [was, is] = curve.slice(-2);
  const teamIn = (words) => {
    const team = read.team(read.names.findIndex((name) => words.includes(name.split(' ')[0])));
    read.checkTeam(words, team);
    return team;
  };
  const checkLeadPassed = (team) =>
    assert.ok(leads(is, team) && was.some((_, other) => other !== team && leads(was, other)));
  const checkHit = (name, victim, words, chance) => {
    const team = teamIn(words);
    assert.deepEqual([read.seatNamed(name), team, Number(chance)], [seat, read.team(seat), is[team]]);
    assert.ok(is[team] > was[team]);
    assert.ok(read.pegsOf(read.seatNamed(victim)).some((peg) => before[peg] !== 'S' && after[peg] === 'S'));
  };
  const checkWin = (name) => assert.ok(read.seatNamed(name) === seat && isWon(read, after, seat));
  const checks = {
    [`(${NAME}) hits (${NAME})! The chance for (.+) jumps to (\\d+)%\\.`]: checkHit,
    [`(${NAME}) hits (${NAME})! The lead passes to (.+), at (\\d+)%\\.`](...parts) {
      checkHit(...parts);
      checkLeadPassed(read.team(seat));
    },
    'The lead passes to (.+)\\.': (words) => checkLeadPassed(teamIn(words)),
    'A clear lead opens up for (.+)\\.': (words) =>
      assert.ok(leads(is, teamIn(words), 20) && !leads(was, teamIn(words), 20)),
    [`(${NAME}) has every peg home\\.`]: (name) =>
      assert.deepEqual(
        [before, after].map((board) => read.isAllHome(board, read.seatNamed(name))),
        [false, true],
      ),
    [`(${NAME}) brings the last peg home and wins the game!`]: checkWin,
    [`(${NAME}) brings the last peg home! The chance for (.+) was once down to (\\d+)%\\.`](name, words, least) {
      checkWin(name);
      read.checkTeam(words, read.team(seat));
      assert.equal(Number(least), Math.min(...curve.slice(0, -1).map((chances) => chances[read.team(seat)])));
    },
  };
  const pattern = Object.keys(checks).find((each) => fit(text, each));
  assert.ok(pattern, 'no known call');
  checks[pattern](...fit(text, pattern));
}

test('commentary calls only what the turn changed, and stops calling a lead that is lost', async (context) => {
  const tell = (game, hear) => {
    const read = sentenceReader(game);
    const { teams } = game.rules;
    const level = Array(game.turns.length + 1).fill(Array(teams).fill(Math.round(100 / teams)));
    const wandering = [1, 2, 3].map((seed) => wanderingChances(seeded(seed), teams, game.turns.length + 1));
    for (const curve of [level, ...wandering]) {
      let [standing, isNew] = [undefined, false];
      const calls = followCalls(game.turns[0].view.table, (line) => ([standing, isNew] = [line, Boolean(line)]));
      calls.onCurve(curve.slice(0, 1), false);
      game.turns.forEach((turn, i) => {
        const soFar = curve.slice(0, i + 2);
        isNew = false;
        calls.onView(turn.watched, [turn.event]);
        calls.onCurve(soFar, true);
        if (isNew) hear(t(standing.key, standing.names), (text) => checkCall(read, text, turn, soFar));
        else if (standing?.key.endsWith('lead'))
          hear('', () =>
            read.checkTeam(
              standing.names.team,
              soFar.at(-1).findIndex((_, team) => leads(soFar.at(-1), team)),
            ),
          );
      });
    }
  };
  context.diagnostic(`${await checkAllSaid(games, tell, /^comment\./)} texts`);
});
