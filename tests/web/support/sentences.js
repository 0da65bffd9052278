/**
 * Reads the page's English sentences back, as a listener with a board of their own would. Like `boards.js`, it imports
 * nothing from `web/`.
 */
import assert from 'node:assert/strict';
import { isDeepStrictEqual } from 'node:util';
import { boardReader } from './boards.js';

const RANKS = { A: 'ace', J: 'jack', Q: 'queen', K: 'king' };
const SUITS = { S: 'spades', H: 'hearts', D: 'diamonds', C: 'clubs' };
const NAMED_HOLES = { corner: 0, 'in-spot': 3, 'come-out': 8 };

/** A pattern for a player's name, which has its colour after it if they play two. */
export const NAME = String.raw`\p{Lu}\p{Ll}+(?: \(\w+\))?`;
/** A pattern for a place. */
export const PLACE = String.raw`in start|home hole \d|\w+ side, hole \d+|\w+ (?:corner|in-spot|come-out)`;

const compiled = new Map();
const regex = (pattern) => compiled.get(pattern) ?? compiled.set(pattern, new RegExp(pattern, 'gu')).get(pattern);

/** The groups of each match of a pattern. */
export const all = (text, pattern) => [...text.matchAll(regex(pattern))].map((found) => found.slice(1));

/** The groups of a pattern that must cover all of a text, or undefined. */
export const fit = (text, pattern) => all(text, `^(?:${pattern})$`)[0];

export const without = (text, pattern) => text.replace(regex(pattern), '');

export const cardWords = (card) =>
  card === 'JOKER' ? 'joker' : `${RANKS[card[0]] ?? card.slice(0, -1)} of ${SUITS[card.at(-1)]}`;

/** For a game from `playGame`. */
export function sentenceReader(game) {
  const { players, turns } = game;
  const read = boardReader(game);
  const { owner, team, inSpot, comeOut, pegsOf, pegAt } = read;
  const colours = Object.values(turns[0].view.table.seats).map(({ colour }) =>
    colour.replace(/./, (c) => c.toUpperCase()),
  );
  const names = players.map((name, seat) =>
    players.filter((other) => other === name).length > 1 ? `${name} (${colours[seat]})` : name,
  );

  function seatNamed(name) {
    assert.ok(names.includes(name), `nobody is called ${name}`);
    return names.indexOf(name);
  }

  function placeNamed(words) {
    if (words === 'in start') return 'S';
    if (words.startsWith('home')) return `H${words.at(-1)}`;
    const [colour, counted, named] = fit(words, String.raw`(\w+) (?:side, hole (\d+)|(.+))`);
    assert.ok(colours.includes(colour), `no side is ${colour}`);
    return read.along(`T${18 * colours.indexOf(colour)}`, Number(counted ?? NAMED_HOLES[named]));
  }

  /** A reading is a board part-way through a move, the peg that moved last, and the peg that it has landed on. */
  const put = ({ board }, peg, place) => ({
    board: { ...board, [peg]: place },
    peg,
    struck: place[0] === 'T' ? pegAt({ ...board, [peg]: 'S' }, place) : undefined,
  });
  const onTrack = ({ board }, pegs) => pegs.filter((peg) => board[peg][0] === 'T');

  /** Every reading that one phrase can lead to, when `seat` is on turn. */
  function afterPhrase(now, phrase, seat) {
    const { board, peg, struck } = now;
    const [sent, where] = fit(phrase, `sends (${NAME}) to (start|the in-spot by their home)`) ?? [];
    const [wall] = fit(phrase, `bounces off (${NAME}) to its own in-spot`) ?? [];
    if (sent || wall) {
      const victim = seatNamed(sent ?? wall);
      if (struck === undefined || owner(struck) !== victim) return [];
      if (wall) return board[struck] === inSpot(victim) ? [put(now, peg, inSpot(owner(peg)))] : [];
      return [put(now, struck, where === 'start' ? 'S' : inSpot(victim))];
    }
    if (struck !== undefined) return [];

    const [partner, whose, other] =
      fit(phrase, `swaps (?:places with (${NAME})|(${NAME})’s peg with (${NAME})’s)`) ?? [];
    if (partner || other) {
      const [ours, theirs] = [whose ? seatNamed(whose) : seat, seatNamed(partner ?? other)];
      const swap = (a, b) => ({ board: { ...board, [a]: board[b], [b]: board[a] } });
      return onTrack(now, pegsOf(ours)).flatMap((a) => onTrack(now, pegsOf(theirs)).map((b) => swap(a, b)));
    }

    const [pushed, push] = fit(phrase, `pushes (${NAME}) (.+)`) ?? [];
    const ways = 'ahead|back|into home|out of start|a jump|on to the next corner';
    const step = fit(pushed ? `${push} for ${pushed}` : phrase, String.raw`(?:(\d+) )?(${ways})(?: for (${NAME}))?`);
    assert.ok(step, `"${phrase}" is no known phrase`);
    const [count, way, helped] = step;
    if (helped) assert.equal(team(seatNamed(helped)) !== team(seat), Boolean(pushed), 'only an opponent is pushed');
    return pegsOf(helped ? seatNamed(helped) : seat).flatMap((moved) => {
      const from = board[moved];
      if (way === 'out of start') return from === 'S' ? put(now, moved, comeOut(owner(moved))) : [];
      if (way === 'a jump') return onTrack(now, Object.keys(board)).map((target) => put(now, moved, board[target]));
      if (from === 'S') return [];
      if (way.endsWith('corner'))
        return from[0] === 'T' && from.slice(1) % 18 === 0 ? put(now, moved, read.along(from, 18)) : [];
      const path = read.walk(moved, from, way === 'back' ? -count : Number(count), way === 'into home');
      const entersHome = from[0] === 'T' && path.at(-1)?.[0] === 'H';
      return path.length === Number(count) && entersHome === (way === 'into home') ? put(now, moved, path.at(-1)) : [];
    });
  }

  /** Whether following these words, such as "3 ahead, sends Bob to start", can turn `before` into `after`. */
  const isTrue = (words, seat, before, after) =>
    words
      .split(', ')
      .reduce((all, phrase) => all.flatMap((now) => afterPhrase(now, phrase, seat)), [{ board: before }])
      .some(({ board, struck }) => struck === undefined && isDeepStrictEqual(board, after));

  return {
    ...read,
    names,
    colours,
    seatNamed,
    placeNamed,

    isTrue,

    checkMoves(words, seat, before, after) {
      assert.ok(
        isTrue(words, seat, before, after),
        `the board changed by ${JSON.stringify(read.changes(before, after))}`,
      );
    },

    /** Fails unless these words name this team, by all of its players or as one’s. */
    checkTeam(words, wanted) {
      const members = new Set(players.filter((_, seat) => team(seat) === wanted));
      const named = new Set(players.filter((name) => words.includes(name)));
      if (words.endsWith('’s team')) assert.ok(named.size === 1 && members.has([...named][0]), 'another team');
      else assert.deepEqual(named, members);
    },

    /** What a seat is to another: `own`, `teammate` or `opponent`. */
    relation: (seat, other) =>
      players[seat] === players[other] ? 'own' : team(seat) === team(other) ? 'teammate' : 'opponent',
  };
}
