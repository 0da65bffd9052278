/** What the page says and asks under rule sheets, held to what the referee allows. */
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { after, before, test } from 'node:test';
import { speak } from './support/texts.js';
import { textsOf } from '../../scripts/generate/languages.js';
import { cardCaption, cardHelp, usualWording, wordingNow } from '../../web/game/cards/card-text.js';
import { lessonsFor } from '../../web/game/turn/lessons.js';
import { promptFor } from '../../web/game/turn/prompt.js';
import { createTurn } from '../../web/game/turn/turn.js';
import { guideText, TOPICS } from '../../web/game/words/guide.js';
import { cardTexts } from '../../web/game/words/rules-card.js';
import { differences, rewording } from '../../web/lib/sheet/wording.js';
import { sheetIn, sheetPath } from '../../web/sheet/link.js';
import { Seat } from '../browser/support/seat.js';
import { BINARY, Server } from '../browser/support/server.js';
import { crowded, stageTable } from '../browser/support/staged.js';
import { boardReader } from './support/boards.js';
import { playGame, seeded } from './support/games.js';

const server = new Server();
const games = [];
before(async () => {
  await Promise.all([server.start(), speak()]);
  for (let seed = 100; seed < 100 + Number(process.env.PEGS_MODEL_SEEDS ?? 12); seed++)
    games.push(await playGame(server, seed, { rules: { one_out: true }, hasSheet: true, mostTurns: 50 }));
});
after(() => server.stop());

const rankOf = (card) => card.replace(/^(\w\d?)[SHDC]$/, '$1');
const turns = () => games.flatMap((game) => game.turns.map((turn) => ({ ...turn, game })));

/** The words that a card's help must have, if it can be played this way. */
function wordsFor({ steps, by, effects }) {
  const kind = effects?.[0].kind ?? 'walk';
  if (kind !== 'walk') return { come_out: /out of start/, joker: /jumps/i, swap: /swaps/i, corner: /corner/ }[kind];
  if (steps.length === 1) return new RegExp(`\\b${Math.abs(by[0])} ${by[0] < 0 ? 'back' : 'ahead'}`);
  const holes = Math.abs(by[0]) + Math.abs(by[1]);
  const ways = by.every((part) => part > 0)
    ? 'between two pegs(?!:)|either way'
    : by[0] * by[1] < 0
      ? 'back|either way'
      : 'either way';
  return new RegExp(`^(?=.*splits)(?=.*\\b${holes}\\b).*(${ways})`, 'i');
}

test('a card’s help names every way in which it is played', () => {
  const met = new Set();
  for (const { view, game } of turns())
    for (const play of view.you.legal.filter(({ kind }) => kind === 'play')) {
      assert.match(cardHelp(wordingNow(view, play.card)), wordsFor(play), JSON.stringify([play, game.rules]));
      met.add(`${play.effects?.[0].kind ?? 'walk'} ${play.steps.length}`);
    }
  assert.deepEqual([...met].sort(), ['come_out 1', 'corner 1', 'joker 1', 'swap 2', 'walk 1', 'walk 2']);
});

test('the help, the captions and the rules card claim no power that the sheet doesn’t give', async () => {
  for (const { rules, turns } of games) {
    const [{ table }, { cards }] = [turns[0].view, await server.post('/api/sheets', rules)];
    const rows = [...cardTexts(table)].flatMap(([text, shown]) => shown.map((card) => [card, text]));
    assert.equal(rows.length, rules.jokers === 0 ? 13 : 14);
    for (const [card, row] of rows) {
      const { out, walk, split, swap, jump, corner, number } = cards[rankOf(card)];
      const wording = usualWording(table.powers, card);
      const has = [out, split !== 'none', swap, jump !== 'none', corner];
      const claims = (text) =>
        [/(?<!coming )\bout\b/i, /split|push|ahead and back/i, /swap/i, /jump/i, /corner/i].map((words) =>
          words.test(text),
        );
      for (const text of [row, cardHelp(wording)]) assert.deepEqual(claims(text), has, text);
      const caption = cardCaption(wording);
      assert.ok(claims(caption).every((claim, i) => !claim || has[i]) && caption.length <= 20, caption);
      for (const [, count, back] of `${cardHelp(wording)} ${caption}`.matchAll(/(\d+)( back)?/g))
        assert.ok(
          back ? walk.includes(-count) : [...walk.map(Math.abs), number].includes(+count),
          `${card}: ${caption}`,
        );
      if (row.includes('that many')) assert.deepEqual(walk, [Number(rankOf(card))]);
    }
  }
});

test('the basics say where a hit teammate goes, and that a peg waits, exactly when that is so', () => {
  for (const { view, game, seat } of turns()) {
    const [read, basics] = [boardReader(game), TOPICS.map((topic) => guideText(view.table, topic)).join(' ')];
    for (const { steps = [], hits = [], overshoots } of view.you.legal) {
      assert.ok(!overshoots || !basics.includes('never goes on past'));
      const [hit] = steps.length === 1 ? hits : [];
      if (!hit || read.team(read.owner(hit.peg)) !== read.team(seat)) continue;
      assert.match(basics, hit.to === 'S' ? /Hit another colour|they go to start/ : /a teammate to their in-spot/);
    }
  }
});

for (const language of ['az', 'en'])
  test(`in ${language}, nothing that a sheet makes the page say is a key or has a gap`, async () => {
    await speak(language);
    for (const { view } of turns()) {
      const turn = createTurn(
        view,
        () => new Promise(() => {}),
        () => {},
      );
      const prompts = view.you.hand.flatMap((_, index) => {
        turn.pickCard(index);
        return Object.values(promptFor(view, turn));
      });
      const lessons = lessonsFor(view).map(({ text }) => text);
      for (const text of [...prompts, ...lessons, ...differences(view.table)].filter((it) => typeof it === 'string'))
        assert.doesNotMatch(text, /\{\w+\}|\w\.[a-z]|undefined|NaN/);
      assert.ok(!lessons.includes(''));
    }
  });

test('every play of a turn with thousands can be chosen, and nothing is offered that is still to be fetched', async () => {
  const rules = {
    team_pegs: true,
    cards: { 10: { split: 'any_colours' }, 5: { jump: 'any', swap: true, corner: true, out: true } },
  };
  const [pegs, hand] = [
    crowded(6).map((places, seat) => (seat === 2 ? ['T36', ...places.slice(1)] : places)),
    ['10H', '5C'],
  ];
  const seat = await new Seat(
    server,
    (await stageTable({ server }, { size: 6, rules, pegs, hand })).ticket(0),
  ).connect();
  const position = { pegs: pegs.map((places) => [...places, 'S']), turn: 0, hand, rules };
  const { legal } = JSON.parse(execFileSync(BINARY, ['moves'], { input: JSON.stringify(position), maxBuffer: 1e8 }));
  assert.ok(legal.length > 5000 && JSON.stringify(seat.view).length < 40_000);

  let changed;
  const turn = createTurn(
    seat.view,
    (command) => seat.send(command),
    () => changed?.(),
  );
  const random = seeded(1);
  const spelt = ({ card, steps }) => JSON.stringify([card, steps]);
  const sample = hand.flatMap((card) =>
    Array.from({ length: 60 }, () => random.pick(legal.filter((it) => it.card === card))),
  );
  for (const wanted of sample) {
    turn.clear();
    turn.pickCard(hand.indexOf(wanted.card));
    const standsFor = ({ steps, more }) =>
      more
        ? more === 'card' ||
          (steps[0].peg === wanted.steps[0].peg && (more === 'peg' || steps[0].to === wanted.steps[0].to))
        : JSON.stringify(steps) === JSON.stringify(wanted.steps);
    for (let depth = -1; ;) {
      while (turn.choice().folded) await new Promise((resolve) => (changed = resolve));
      const { action, options } = turn.choice();
      assert.ok(!action?.more);
      if (action && spelt(action) === spelt(wanted)) break;
      const option = options.find((each) => each.depth > depth && each.actions.some(standsFor));
      assert.ok(option, `no way on to ${spelt(wanted)}`);
      turn.pick(option);
      depth = option.depth;
    }
  }
  seat.close();
});

test('every English sentence follows a group’s own words', () => {
  const texts = Object.entries(textsOf('en')).filter(([key]) => !/^rule\.(words|pieces)/.test(key));
  /** In these, “start” is a verb or “home” is not on the board. */
  const OTHER_SENSE = /\bstart (the|a|with|it|shortly)\b|about to start|head start|home (screen|network)/g;
  for (const [words, finish] of [
    ['home_castle', 'castle'],
    ['home_safe', 'safe'],
  ]) {
    const reword = rewording({ words, pieces: 'marbles' });
    for (const [key, text] of texts) {
      const [before, said] = [text, reword(text, key)].map((it) => it.replace(OTHER_SENSE, '').replace(/\{\w+\}/g, ''));
      const count = (sentence, word) => sentence.match(new RegExp(`\\b${word}\\b`, 'g'))?.length ?? 0;
      assert.doesNotMatch(said, /\b(start|pegs?)\b/, key);
      assert.equal(count(said, 'home'), count(before, 'start'), `${key}: ${said}`);
      assert.equal(count(said, finish) - count(before, finish), count(before, 'home'), `${key}: ${said}`);
      assert.deepEqual(reword(text, key).match(/\{\w+\}/g), text.match(/\{\w+\}/g));
    }
  }
  const castle = rewording({ words: 'home_castle' });
  assert.equal(castle('{move} takes {peg} home.', ''), '{move} takes {peg} to the castle.');
  assert.equal(castle('sends {name} back to start', ''), 'sends {name} back home');
});

test('a link holds its sheet, also inside a message, and a damaged one holds none', () => {
  for (const rules of [
    ...games.map((game) => ({ ...game.rules, teams: undefined })),
    { name: 'Dilarə’s “club” 🃏 ?>?>~~' },
  ]) {
    const link = `https://pegs.example${sheetPath(rules)}`;
    assert.equal(JSON.stringify(sheetIn(`Our rules: ${link}. See you!`)), JSON.stringify(rules));
    assert.equal(sheetIn(link.slice(0, -3)), undefined);
  }
  assert.deepEqual(['', '#', '#bnVsbA', '#W10'].map(sheetIn), Array(4).fill(undefined));
});
