/**
 * Reads the English sentences of hints and reviews, and checks each against the boards before and after its move. It
 * imports nothing from `web/`, and never sees the facts that a sentence was made from.
 */
import assert from 'node:assert/strict';
import { boardAfter, boardReader } from './boards.js';

/** More holes than any card walks. */
const LEAP = 14;
const RANKS = { ace: 'A', jack: 'J', queen: 'Q', king: 'K', joker: 'JOKER' };
const rankOf = (card) => card.replace(/^(\w\d?)[SHDC]$/, '$1');
const isOnTrack = (place) => place[0] === 'T';
const isHome = (place) => place[0] === 'H';
const sum = (shifts) => shifts.reduce((total, { gain }) => total + gain, 0);

/** What one legal action does. `turn.legalOn(board, hand)` asks the referee what could be played next. */
function readMove(turn, action) {
  const { game, seat, before, hand } = turn;
  const reader = boardReader(game);
  const after = boardAfter(before, action);
  const isOurs = (peg) => reader.team(reader.owner(peg)) === reader.team(seat);
  const shifts = reader.changes(before, after).map(({ peg, from, to }) => {
    const [was, is] = [from, to].map((place) => reader.gone(peg, place));
    // The holes behind the come-out count for nothing on the way to or from start.
    const gain = [from, to].includes('S') ? Math.max(is, 0) - Math.max(was, 0) : is - was;
    return { peg, from, to, gain, count: Math.abs(gain) };
  });
  const kept = hand.toSpliced(hand.indexOf(action.card), 1);
  const pegs = Object.keys(before).map(Number);
  return {
    ...reader,
    ...{ action, before, after, hand, kept, isOurs },
    ours: shifts.filter(({ peg }) => isOurs(peg)),
    theirs: shifts.filter(({ peg }) => !isOurs(peg)),
    walksOf: (card) => [turn.powers[rankOf(card)].walk, turn.powers[rankOf(card)].other_walk],
    ourPegs: pegs.filter(isOurs),
    /** Each peg of the team on the track, with each opponent's that is up to a card's walk behind it. */
    chased: (board) =>
      pegs
        .filter((peg) => isOurs(peg) && isOnTrack(board[peg]))
        .flatMap((peg) =>
          Array.from({ length: 15 }, (_, index) => {
            const other = reader.pegAt(board, reader.along(board[peg], -1 - index));
            return other === undefined || isOurs(other) ? [] : { peg, other, count: index + 1 };
          }).flat(),
        ),
    /** The pegs that `find` finds in the plays of these cards, if the board stayed as the move leaves it. */
    async next(cards, find) {
      const legal = await turn.legalOn(
        after,
        cards.filter((card) => !turn.powers[rankOf(card)].joker),
      );
      const isNews = ({ card, steps }) =>
        steps?.length === 1 || turn.powers[rankOf(card)].split?.kind !== 'any_colours';
      return legal
        .filter(isNews)
        .flatMap((play) => (play.steps ? find(play) : []).map(({ peg }) => ({ peg, rank: rankOf(play.card) })));
    },
  };
}

const entering = ({ ours }) => ours.filter(({ from, to }) => isOnTrack(from) && isHome(to));
const hit = ({ theirs }) => theirs.filter(({ to }) => to === 'S');
const spent = ({ action }) => [{ rank: rankOf(action.card) }];

/** The step of a play that backs a peg up to its in-spot, or to a little before it. */
const backedUp = (move) => (play) =>
  play.steps.filter(
    ({ peg, to }) =>
      play.steps.length === 1 &&
      move.gone(peg, to) - move.gone(peg, move.after[peg]) >= LEAP &&
      isOnTrack(to) &&
      move
        .walksOf(play.card)
        .some((by) => by < 0 && to === move.along(move.after[peg], by) && move.toInSpot(peg, to) < -by),
  );

/** Two moves may both lose or gain holes, if only one does so by a leap. */
const ofLikeSize = (said, truth) => truth.count >= Math.min(said.count, LEAP);

/**
 * For each kind of sentence: its words after the subject, and every instance of it that is true of a move. As the reason
 * for a move it must have no instance for the other move, or none that is `alike`. `would` is its form in a hint, when it
 * is about another move.
 */
const ON_THE_BOARD = {
  wins: {
    words: 'wins the game',
    truths: ({ ourPegs, after }) => (ourPegs.every((peg) => isHome(after[peg])) ? [{}] : []),
  },
  enters_home: { words: 'takes PEG home', truths: entering },
  hits: { words: 'sends PEG back to start, which costs it HOLES', truths: hit },
  sends_to_start: { words: 'sends PEG back to start', truths: hit },
  sets_opponent_back: {
    words: 'costs PEG HOLES',
    truths: ({ theirs }) => theirs.filter(({ gain, to }) => gain < 0 && to !== 'S'),
    alike: ofLikeSize,
  },
  helps: {
    words: 'sends PEG to its in-spot, HOLES nearer home',
    truths: ({ ours, action, inSpot, owner }) =>
      ours.filter(({ peg, to }) => to === inSpot(owner(peg)) && action.steps.every((step) => step.peg !== peg)),
  },
  shortcut: {
    words: 'gives PEG a shortcut of HOLES',
    truths: ({ ours, action }) => ours.filter(({ gain }) => gain >= LEAP && !action.by.includes(gain)),
  },
  comes_out: { words: 'brings PEG out of start', truths: ({ ours }) => ours.filter(({ from }) => from === 'S') },
  makes_room: {
    words: 'takes PEG deeper into its home, to make room',
    truths: ({ ours }) => ours.filter(({ from, gain }) => isHome(from) && gain > 0),
  },
  lines_up: {
    words: 'leaves PEG where the CARD in hand can take it home',
    truths: ({ next, kept, after }) =>
      next(kept, ({ steps }) => steps.filter(({ peg, to }) => isOnTrack(after[peg]) && isHome(to))),
  },
  ready_to_back_up: {
    words: 'leaves PEG where the CARD in hand can back it up to its home',
    truths: (move) => move.next(move.kept, backedUp(move)),
  },
  waits_to_back_up: {
    words: 'leaves PEG where any CARD could back it up to its home',
    truths: (move, { rank }) => move.next([`${rank}S`], backedUp(move)),
  },
  aims: {
    words: 'leaves PEG in reach of the CARD in hand',
    truths: ({ next, kept, isOurs }) =>
      next(kept, ({ hits }) => hits.filter(({ peg, to }) => to === 'S' && !isOurs(peg))),
  },
  escapes: {
    words: 'gets PEG away from NAME’s, which is HOLES behind it',
    truths: ({ chased, before, ours }) =>
      chased(before).filter(({ peg }) => ours.some((shift) => shift.peg === peg && shift.gain > 0)),
  },
  advances: { words: 'brings PEG HOLES nearer home', truths: ({ ours }) => ours.filter(({ gain }) => gain > 0) },
  advances_two: {
    words: 'brings two pegs nearer home, by HOLES in all',
    truths({ ours }) {
      const gaining = ours.filter(({ gain }) => gain > 0);
      return gaining.length === 2 ? [{ peg: gaining[0].peg, other: gaining[1].peg, count: sum(gaining) }] : [];
    },
  },
  discards: {
    whole: 'Discard the CARD, and draw a new card',
    truths: (move) => (move.action.kind === 'discard' ? spent(move) : []),
  },
  moves_nothing: {
    words: 'leaves every peg where it is',
    truths: ({ ours, theirs }) => (ours.length + theirs.length === 0 ? [{}] : []),
  },
  passes_home: {
    words: 'takes PEG past its home',
    would: 'Another move would take PEG past its home',
    truths: ({ ours, action, walk, inSpot, owner, along }) =>
      ours.filter(({ peg, from, to }) => {
        const count =
          action.effects?.[0].kind === 'corner' && action.steps[0].peg === peg
            ? 18
            : action.by[action.steps.findIndex((step) => step.peg === peg)];
        const path = count > 0 && isOnTrack(from) ? walk(peg, from, count, false) : [];
        return path.at(-1) === to && path.includes(along(inSpot(owner(peg)), 1));
      }),
  },
  stops_short: {
    words: 'stops PEG short in its home, in the way of the next',
    would: 'Another move would stop PEG short in its home',
    truths: (move) =>
      entering(move).filter(({ peg, to }) => {
        const deeper = move.pegsOf(move.owner(peg)).filter((own) => isHome(move.after[own]) && move.after[own] > to);
        return deeper.length < 5 - Number(to[1]);
      }),
  },
  sets_back: {
    words: 'sets PEG back HOLES',
    would: 'Another move would set PEG back HOLES',
    truths: ({ ours }) => ours.filter(({ gain }) => gain < 0),
    alike: ofLikeSize,
  },
  helps_opponent: {
    words: 'helps an opponent: it puts PEG HOLES nearer home',
    would: 'Another move would put PEG HOLES nearer home',
    truths: ({ theirs }) => theirs.filter(({ gain }) => gain > 0),
    alike: ofLikeSize,
  },
  in_front: {
    words: 'leaves PEG HOLES in front of NAME’s',
    would: 'Another move would leave PEG HOLES in front of NAME’s',
    truths: ({ chased, after }) => chased(after),
    alike: (said, truth) => truth.count === said.count,
  },
  on_come_out: {
    words: 'leaves PEG on the hole where NAME comes out',
    would: 'Another move would leave PEG on the hole where NAME comes out',
    truths: ({ ourPegs, after, holes, comeOut, isOurs }) =>
      [...Array(holes / 18).keys()].flatMap((seat) =>
        ourPegs.filter((peg) => !isOurs(5 * seat) && after[peg] === comeOut(seat)).map((peg) => ({ peg, seat })),
      ),
    alike: (said, truth) => truth.seat === said.seat,
  },
  spends: {
    words: 'gives up the CARD, a card worth keeping',
    would: 'That keeps the CARD for later',
    truths: spent,
    alike: (said, truth) => truth.rank === said.rank,
  },
  spends_only: {
    words: 'gives up the only CARD in hand',
    would: 'That keeps the only CARD in hand',
    truths: (move) => spent(move).filter(({ rank }) => move.kept.every((card) => rankOf(card) !== rank)),
    alike: (said, truth) => truth.rank === said.rank,
  },
};

const CHANCE = 'from about (?<from>\\d+)% to (?<to>\\d+)%';
const falls = ({ from, to }) => to >= 1 && from <= 99 && to < from;
const rises = ({ from, to }) => falls({ from: to, to: from });
const movesMarked = (shifts, marked) => !marked || shifts.some(({ peg }) => marked.includes(peg));

/** Sentences about both moves at once. No board shows a chance, so of those only the side and the direction are checked. */
const COMPARING = {
  gains_more: {
    words: 'leaves SIDE HOLES nearer home than WORSE does',
    holds: ({ count }, { ours }, worse, marked) =>
      count === sum(ours) - sum(worse.ours) && movesMarked([...ours, ...worse.ours], marked),
  },
  costs_more: {
    words: 'leaves the opponents of SIDE HOLES further from home than WORSE does',
    holds: ({ count }, { theirs }, worse, marked) =>
      count === sum(worse.theirs) - sum(theirs) && movesMarked([...theirs, ...worse.theirs], marked),
  },
  avoids_hit: { words: `lowers the risk that SIDE is hit soon, ${CHANCE}`, holds: falls },
  avoids_passing: { words: `lowers the risk that SIDE soon passes home, ${CHANCE}`, holds: falls },
  denies_shortcut: {
    words: 'makes a shortcut less likely for those who play against SIDE: about (?<to>\\d+)%, from (?<from>\\d+)%',
    holds: falls,
  },
  prepares_hit: { words: `raises the chance that SIDE soon hits an opponent, ${CHANCE}`, holds: rises },
  prepares_help: {
    words: `raises the chance that SIDE soon sends one of its own to the in-spot, ${CHANCE}`,
    holds: rises,
  },
  prepares_shortcut: { words: `raises the chance that SIDE soon gets a shortcut, ${CHANCE}`, holds: rises },
  prepares_home: { words: `raises the chance that SIDE soon takes a peg home, ${CHANCE}`, holds: rises },
  unclear: { words: 'does better in the bot’s trial games, for no single reason', holds: () => true },
};

const SLOTS = {
  PEG: '(?<peg>your (?:\\p{L}+ )?peg|\\p{L}+(?: \\(\\p{L}+\\))?’s peg)(?: \\(on (?<place>\\w+)\\))?',
  HOLES: '(?<count>one(?= hole\\b)|(?!1 )\\d+(?= holes)) holes?',
  NAME: '(?<name>\\p{L}+(?: \\(\\p{L}+\\))?)',
  SIDE: '(?<side>your|\\p{L}+’s) side',
  CARD: '(?<rank>\\w+)',
  WORSE: '(?:your move|the move played|the next best move)',
};
const SUBJECT = '(?:This move|That|It also|The better move|(?<isWorse>Your move|The move played|The next best move))';
const pattern = (words) => new RegExp(`^${words.replace(/[A-Z]{3,}/g, (slot) => SLOTS[slot])}\\.$`, 'u');

const passesHome = (move) => ON_THE_BOARD.passes_home.truths(move).length > 0;

const FORMS = [
  ...Object.entries({ ...ON_THE_BOARD, ...COMPARING }).flatMap(([kind, check]) => [
    { ...check, kind, pattern: pattern(check.whole ?? `${SUBJECT} ${check.words}`) },
    ...(check.would ? [{ ...check, kind: `avoided ${kind}`, pattern: pattern(check.would), isAvoided: true }] : []),
  ]),
  { kind: 'only_move', pattern: pattern('There is no other move'), ofOthers: (others) => others.length === 0 },
  {
    kind: 'all_pass_home',
    pattern: pattern('So does every other move'),
    ofOthers: (others) => others.every(passesHome),
  },
  {
    kind: 'nothing_better',
    pattern: pattern('The strong bot found nothing better'),
    ofOthers: (others) => !others.every(passesHome),
  },
];

/** Every kind of sentence that `checkSentence` can read. */
export const KINDS = FORMS.map(({ kind }) => kind);

/** The kinds that say what a move itself does. */
export const isAboutItsMove = (kind) => kind in ON_THE_BOARD;

/** What a sentence must call each seat, and each seat's pegs. */
function namesFor({ game: { players }, colours }, { yours, isTerminal }) {
  const hasTwoColours = (seat) => players.filter((name) => name === players[seat]).length > 1;
  const colour = (seat) => colours[seat][0].toUpperCase() + colours[seat].slice(1);
  const name = (seat) => (hasTwoColours(seat) && !isTerminal ? `${players[seat]} (${colour(seat)})` : players[seat]);
  const own = (seat) => (yours.length > 1 ? `your ${colours[seat]} peg` : 'your peg');
  return { name, peg: (seat) => (yours.includes(seat) ? own(seat) : `${name(seat)}’s peg`) };
}

/**
 * Fails unless the sentence is true, and gives its kind.
 * - `turn` has `game`, `colours`, `seat`, the board `before`, the `hand`, and `legalOn`.
 * - `shown` has the `better` move, the `others` that it may be set against, the `marked` pegs, and the reader's seats as
 *   `yours`. With `isReason`, the sentence must also be untrue of the other move.
 */
export async function checkSentence(sentence, turn, shown) {
  const context = `"${sentence}" of ${JSON.stringify({ ...turn, game: { ...turn.game, turns: undefined }, ...shown })}`;
  const isAnother = /another of (.+) pegs/.test(sentence);
  assert.ok(!isAnother || shown.marked.length > 1, `only one peg is marked: ${context}`);
  sentence = sentence.replace(/another of (.+) pegs/, '$1 peg');
  const form = FORMS.find(({ pattern }) => pattern.test(sentence));
  assert.ok(form, `can't read ${context}`);
  const words = sentence.match(form.pattern).groups ?? {};
  const [better, ...others] = [shown.better, ...shown.others].map((action) => readMove(turn, action));
  const count = words.count && (words.count === 'one' ? 1 : Number(words.count));
  const said = { count, rank: RANKS[words.rank] ?? words.rank, from: Number(words.from), to: Number(words.to) };
  const { marked, yours } = shown;
  const isReaders = yours.includes(turn.seat);
  assert.ok(count === undefined || (count > 0 && count <= better.holes), `no such number of holes: ${context}`);
  assert.ok(isReaders || !/\byour?\b/i.test(sentence), `the reader is not "you": ${context}`);
  assert.ok(!words.side || words.side === (isReaders ? 'your' : `${turn.game.players[turn.seat]}’s`), context);

  if (!form.truths) {
    assert.ok(form.holds ? form.holds(said, better, others[0], marked) : form.ofOthers(others), `false: ${context}`);
    return form.kind;
  }
  const names = namesFor(turn, shown);
  const isShown = (peg) => (marked ? marked.includes(peg) : turn.before[peg] === words.place);
  const isSaid = (truth) =>
    (!words.peg || (isShown(truth.peg) && words.peg === names.peg(better.owner(truth.peg)))) &&
    (!marked || truth.other === undefined || (isShown(truth.peg) && isShown(truth.other))) &&
    (!words.name || words.name === names.name(truth.seat ?? better.owner(truth.other))) &&
    (count === undefined || count === truth.count) &&
    (!said.rank || said.rank === truth.rank);
  const isFault = Boolean(form.isAvoided || words.isWorse);
  const truths = await Promise.all((isFault ? others : [better]).map((move) => form.truths(move, said)));
  const truth = truths.flat().find(isSaid);
  assert.ok(truth, `false: ${context}`);
  if (shown.isReason || form.isAvoided) {
    const alike = (await form.truths(isFault ? better : others[0], said)).filter(
      (it) => form.alike?.(truth, it) ?? true,
    );
    assert.deepEqual(alike, [], `both moves do that: ${context}`);
  }
  return form.kind;
}
