/** Every kind of sentence in hints and reviews, from seeded games on the real server, is checked against the boards. */
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { after, before, test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { speak } from './support/texts.js';
import { ownTurns, playersOf } from '../../web/features/review/players.js';
import { gapText, luckText, reasonText, summaryText, voiceAt } from '../../web/features/review/words.js';
import { adviceText, pegsIn } from '../../web/game/words/reasons.js';
import { textsOf } from '../../scripts/generate/languages.js';
import { Seat } from '../browser/support/seat.js';
import { BINARY, Server } from '../browser/support/server.js';
import { stageTable } from '../browser/support/staged.js';
import { allActions, playful, playGame, seeded } from './support/games.js';
import { checkSentence, isAboutItsMove, KINDS } from './support/reasons.js';

/** `PEGS_FACT_GAMES=60` makes a longer run. */
const GAMES = Number(process.env.PEGS_FACT_GAMES ?? 6);
/** Short games, in which pegs meet soon and teammates finish. */
const RULES = [
  { pegs_home: 3, one_out: true, two: 'may_swap' },
  { one_out: true, team_pegs: true },
  { pegs_home: 3 },
  {},
];

const ON_A_SHEET = { rules: { pegs_home: 3, one_out: true }, hasSheet: true, mostTurns: 50 };

const SWAPS = { two: 'may_swap' };
/** Positions for what games seldom have, each with what its hint says, or its comparison of two legal moves. */
const RARE = [
  { pegs: [['H1']], hand: ['4S'], says: 'This move takes your peg deeper into its home' },
  {
    pegs: [['T3', 'H2', 'H3', 'H4', 'H5'], [], ['T39']],
    hand: ['JOKER'],
    rules: { joker: 'forced', partner_on_in_spot: 'bounces' },
    says: 'This move leaves every peg where it is.',
  },
  { pegs: [['T2']], hand: ['2S', '6S'], rules: { home_entry: 'automatic' }, says: 'would stop your peg short' },
  { pegs: [['T2']], hand: ['2S', '6S'], compare: [3, 1], says: 'stops Ann’s peg short' },
  { pegs: [['T3']], hand: ['9S', '10S'], says: 'This move takes your peg past its home. So does every other move.' },
  { pegs: [['T3']], hand: ['6S', '8S'], says: 'past its home. The strong bot found nothing better.' },
  { pegs: [[], [], ['T44']], hand: ['JOKER', '5S'], says: '^This move sends Cy’s peg to its in-spot' },
  { pegs: [['T57']], hand: ['5S', '6S'], says: 'on the hole where Dilarə comes out' },
  {
    pegs: [
      ['T9', 'T28'],
      ['T18', 'H5', 'H4'],
    ],
    hand: ['5S', '4S', '4H'],
    compare: [1, 0],
    says: 'Bo’s peg in reach',
  },
  { pegs: [['T20'], ['T30']], hand: ['2S'], rules: SWAPS, says: 'would put Bo’s peg 62 holes nearer home' },
  { pegs: [['T60'], ['T11']], hand: ['2S', '3S'], rules: SWAPS, says: 'This move sets your peg back 49 holes.' },
  {
    pegs: [['T60'], [], ['T11']],
    hand: ['2S', '3S'],
    rules: SWAPS,
    compare: [2, 1],
    says: 'sets Ann’s peg back 49 holes',
  },
  {
    pegs: [['T50'], [], [], ['T9', 'T10', 'T11', 'T12']],
    hand: ['6S', '10S'],
    rules: SWAPS,
    compare: [1, 0],
    says: 'those who play against Ann’s side',
  },
  {
    pegs: [['H1', 'H2', 'H3', 'H4', 'H5'], [], ['T37', 'H5', 'H4']],
    hand: ['5S', '9S'],
    says: 'This move takes Cy’s peg home. Another move would take Cy’s peg past its home.',
  },
];

const server = new Server();
const met = new Map();
const hints = { asked: 0, silent: 0, forTeammates: 0 };
/** Each sentence as a function, to be made again in another language. */
const tellings = [];
let referee;
let answers;

before(async () => {
  referee = spawn(BINARY, ['moves']);
  answers = createInterface({ input: referee.stdout })[Symbol.asyncIterator]();
  await Promise.all([server.start(), speak('en')]);
});
after(() => Promise.all([server.stop(), referee.stdin.end()]));

async function api(path, body) {
  const options = body && {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  };
  const response = await fetch(`${server.url}/api/tables/${path}`, options);
  assert.ok(response.ok, path);
  return response.json();
}

/** What the checker is told of a turn, from its player's view. */
function turnIn({ table, game, you }) {
  const seats = Object.values(table.seats);
  const { size, rules } = table;
  async function legalOn(board, hand) {
    if (hand.length === 0) return [];
    const pegs = seats.map((_, seat) => Object.values(board).slice(5 * seat, 5 * seat + 5));
    referee.stdin.write(`${JSON.stringify({ pegs, turn: game.turn, hand, rules })}\n`);
    return JSON.parse((await answers.next()).value).legal;
  }
  const [players, colours] = [seats.map(({ name }) => name), seats.map(({ colour }) => colour)];
  return {
    game: { size, rules, players },
    colours,
    seat: game.turn,
    before: game.pegs,
    hand: you.hand,
    powers: table.powers,
    legalOn,
  };
}

async function check(tell, view, shown) {
  const kinds = [];
  if (!shown.isTerminal) tellings.push({ tell, english: tell() });
  for (const sentence of tell().split(/(?<=\.) /)) kinds.push(await checkSentence(sentence, turnIn(view), shown));
  for (const kind of kinds) met.set(kind, (met.get(kind) ?? 0) + 1);
  return kinds;
}

const isSameAction = (one, other) =>
  one.card === other.card && JSON.stringify(one.steps) === JSON.stringify(other.steps);

async function checkHint(seat) {
  const { view } = seat;
  const { table, game, you } = view;
  const { action, advice } = await seat.send({ type: 'hint' });
  const actions = await allActions(seat);
  const better = actions.find((legal) => isSameAction(legal, action));
  const others = actions.filter((legal) => legal !== better);
  const marked = pegsIn(advice.does, advice.why);
  const tell = () => adviceText(advice, { table, seat: game.turn, yours: you.seats });
  const [first] = await check(tell, view, { better, others, marked, yours: you.seats });
  assert.equal(/discard/i.test(tell()), action.kind === 'discard', tell());
  hints.asked++;
  hints.silent += Number(!isAboutItsMove(first));
  hints.forTeammates += Number(better.steps?.some(({ peg }) => !you.seats.includes(Math.floor(peg / 5))) ?? false);
}

/** As its player reads it, and as a room of spectators does. */
async function checkReason(why, view, [better, worse], voiceOf, isBest) {
  for (const isReader of [true, false]) {
    const shown = {
      better,
      others: [worse],
      marked: pegsIn(why),
      yours: isReader ? view.you.seats : [],
      isReason: true,
    };
    await check(() => reasonText({ why }, voiceOf(isReader), isBest), view, shown);
  }
}

async function checkComparison(code, turn, view, [action, against]) {
  const { grade, why } = await api(`${code}/games/1/comparison`, { turn, action, against });
  assert.equal(why !== undefined, grade === 'better' || grade === 'worse');
  const voiceOf = (isReader) => ({ table: view.table, seat: view.game.turn, yours: isReader ? view.you.seats : [] });
  const isBest = grade === 'better';
  if (why) await checkReason(why, view, isBest ? [action, against] : [against, action], voiceOf, isBest);
}

async function endByAgreement({ code, tokens }) {
  for (const token of new Set(tokens)) {
    const seat = new Seat(server, { code, token });
    await seat.connect();
    if (seat.view.game.phase !== 'over') await seat.send({ type: 'agree_to_end' });
    seat.close();
  }
}

test('hints, and the reasons why one move is better than another, are true of the boards', async () => {
  for (let seed = 0; seed < 2 * GAMES; seed++) {
    async function choose(view, random, seat) {
      if (random(5) === 0) await checkHint(seat);
      return playful(view, random);
    }
    const options = seed < GAMES ? { rules: RULES[seed % RULES.length], mostTurns: 120 } : ON_A_SHEET;
    const game = await playGame(server, seed, { ...options, choose });
    await endByAgreement(game);
    const random = seeded(seed);
    for (const [turn, { view }] of game.turns.entries()) {
      const pair = [random.pick(view.you.legal), random.pick(view.you.legal)];
      if (pair[0] !== pair[1] && random(2) === 0) await checkComparison(game.code, turn, view, pair);
    }
  }
});

test('so are those that few games have', async () => {
  for (const { compare, says, pegs, ...position } of RARE) {
    const table = await stageTable({ server }, { ...position, pegs: [0, 1, 2, 3].map((seat) => pegs[seat] ?? []) });
    const seat = new Seat(server, table.ticket(0));
    await seat.connect();
    const { view } = seat;
    const pair = compare?.map((index) => view.you.legal[index]);
    if (pair) await seat.send({ type: 'act', turn_id: view.game.turn_id, action: pair[0] });
    else await checkHint(seat);
    seat.close();
    if (pair) {
      await endByAgreement(table);
      await checkComparison(table.code, 0, view, pair);
    }
    assert.match(tellings.at(-1).english, new RegExp(says));
  }
});

test('a hint says so when its reason is about another peg of the same colour', () => {
  const voice = { table: { seats: { 0: { name: 'Ann', colour: 'red' } } }, seat: 0, yours: [0] };
  const told = (peg) =>
    adviceText({ does: { kind: 'advances', peg: 1, holes: 9 }, why: { kind: 'lines_up', peg, card: '5S' } }, voice);
  assert.match(told(0), /nearer home\. It also leaves another of your pegs where the 5/);
  assert.match(told(1), /nearer home\. It also leaves your peg where the 5/);
});

const momentsOf = ({ costliest, best }) => [...costliest, ...(best ? [best] : [])];
const movesOf = ({ played, other }, isBest) => (isBest ? [played, other] : [other, played]);

test('a review is true on the page and in a terminal, has no decimals, and praises only what stood out', async () => {
  const game = await playGame(server, 3, { rules: { one_out: true, teams: 2 }, mostTurns: 32 });
  await endByAgreement(game);
  let review;
  while (!(review = await api(`${game.code}/games/1/review`)).turns) await setTimeout(100);
  review.record = await api(`${game.code}/games/1`);
  const players = playersOf(review);
  assert.deepEqual(
    players.map(({ seats }) => seats),
    [
      [0, 2],
      [1, 3],
    ],
  );
  assert.ok(players.some(({ best }) => best) && players.every(({ costliest }) => costliest.length > 0));
  for (const player of players) {
    assert.doesNotMatch(`${summaryText(player, true)} ${luckText(player.luck)}`, /\d[.,]\d|-0/);
    for (const moment of momentsOf(player)) {
      const [{ view }, isBest] = [game.turns[moment.turn], moment === player.best];
      assert.equal(ownTurns(players, view), player);
      await checkReason(
        moment.why,
        view,
        movesOf(moment, isBest),
        (isReader) => voiceAt(review, player, moment, isReader),
        isBest,
      );
      const [, turn, figure] = gapText(moment, isBest).match(/^Turn (\d+): .* about (half|one|\d+) /);
      assert.equal(Number(turn), moment.turn + 1);
      assert.ok(Math.abs(({ half: 0.5, one: 1 }[figure] ?? Number(figure)) - moment.gap) <= 0.5);
      assert.ok(!isBest || (moment.gap >= 1 && moment.why.kind !== 'unclear'));
    }
  }

  const input = JSON.stringify(review.record);
  const printed = String(execFileSync(BINARY, ['review', '-'], { input }));
  assert.doesNotMatch(printed, /\d\.\d/);
  const reasons = printed.match(/(?<=^ {4}).*/gm);
  const moments = review.players.flatMap((player) =>
    momentsOf(player).map((moment) => [moment, moment === player.best]),
  );
  assert.equal(reasons.length, moments.length);
  for (const [index, [moment, isBest]] of moments.entries()) {
    const [better, worse] = movesOf(moment, isBest);
    const shown = { better, others: [worse], yours: [], isReason: true, isTerminal: true };
    await check(() => reasons[index], game.turns[moment.turn].view, shown);
  }
});

test('every kind of sentence was met, and every hint said what its move does', (t) => {
  const checked = [...met.values()].reduce((total, count) => total + count);
  t.diagnostic(`${checked} sentences of ${met.size} kinds; hints: ${JSON.stringify(hints)}`);
  assert.deepEqual(
    KINDS.filter((kind) => !met.has(kind)),
    [],
  );
  const isSentence = ([key, text]) => text.endsWith('.') && !key.endsWith('.one');
  assert.equal(Object.entries(textsOf('en', ['facts.json'])).filter(isSentence).length, KINDS.length);
  assert.ok(hints.silent === 0 && hints.forTeammates > 0);
});

test('in Azerbaijani each has the same numbers and names, and speaks to the reader only if the English does', async () => {
  await speak('az');
  const particulars = (text) => text.match(/\d+|Ann|Bob?|Cyd?|Dilarə|Eli|Fay|Gus|Ivy/g)?.sort();
  for (const { tell, english } of tellings) {
    assert.deepEqual(particulars(tell()), particulars(english.replaceAll('one hole', '1')), english);
    assert.equal(/daşınız|sizin/i.test(tell()), /\byour\b/i.test(english), english);
    assert.doesNotMatch(tell(), /[{}]/);
  }
});
