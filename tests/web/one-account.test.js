/**
 * Seeded games in which seats change hands. The test keeps its own account of each, from what a spectator hears.
 * The log, the page's result, `pegs verify` and a circle must all agree with it.
 */
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { after, before, test } from 'node:test';
import { creditedTable, winnersText } from '../../web/game/record/credits.js';
import { figuresOf, highlightsOf } from '../../web/game/record/figures.js';
import { tableWhen, teamName } from '../../web/lib/players.js';
import { callApi } from '../browser/support/circles.js';
import { Seat } from '../browser/support/seat.js';
import { Server } from '../browser/support/server.js';
import { stageTable } from '../browser/support/staged.js';
import { playful, seeded } from './support/games.js';
import { speak } from './support/texts.js';

const GAMES = Number(process.env.PEGS_MODEL_SEEDS ?? 6);
const BOT = { bot: 'easy' };
const LINE_UPS = [
  ['Ann', 'Bo', 'Cy', BOT],
  ['Ann', 'Bo', BOT, 'Bo'],
  ['Ann', BOT, 'Ann', 'Bo', 'Cy', 'Bo'],
];

const server = new Server();
const world = { server };
before(() => Promise.all([server.start(), speak('en')]));
after(() => server.stop());

const isTurn = ({ type }) => type === 'play' || type === 'discard';
const label = ({ name, kind }) => (kind === 'bot' ? `${name} (bot)` : name);
const listed = (names) => new Intl.ListFormat('en').format(names);

/** Ann hosts, and is never disturbed, so the game stands still at her turns. That is when the seats change hands. */
async function playDisturbedGame(seed, happened) {
  const random = seeded(seed);
  const { rule_values } = await callApi(world, 'config');
  const drawn = Object.fromEntries(Object.entries(rule_values).map(([key, values]) => [key, random.pick(values)]));
  const [players, rules] = [LINE_UPS[seed % LINE_UPS.length], { ...drawn, teams: 2, pegs_home: 3, one_out: true }];
  const { code, tokens } = await stageTable(world, { size: players.length, players, rules, seed });
  const connect = (token) => new Seat(server, { code, token }).connect();
  const people = await Promise.all([...new Set(tokens.filter(Boolean))].map(connect));
  const [ann, spectator, turns] = [people[0], await connect(), []];
  const personAt = (seat) =>
    people.find(({ view }) => view.you?.member === (ann.view.table.seats[seat].member ?? 'a bot'));
  let { seats } = ann.view.table;

  /** Waits until the game needs a person, and notes the turns that have been played meanwhile. */
  async function catchUp() {
    const waits = ({ game, table }) =>
      game.phase === 'over' || (table.seats[game.turn].kind === 'human' && !table.seats[game.turn].stand_in);
    const { game } = await spectator.until(waits);
    await ann.until((view) => view.game.turn_id === game.turn_id);
    for (const event of spectator.events.splice(0)) {
      if (event.kind === 'taken_back') turns.length = turns.findLastIndex(({ byBot }) => !byBot);
      const hits = event.moves?.filter(({ hit, to }) => hit && to === 'S').length ?? 0;
      if (isTurn(event)) turns.push({ seat: event.seat, seats, byBot: Boolean(event.bot), hits });
    }
    return game;
  }

  async function disturb() {
    const seat = random.pick([...players.keys()].filter((each) => !ann.view.you.seats.includes(each)));
    const [person, what] = [personAt(seat), random.pick(['stand-in', 'stand-in', 'removal', 'take-over'])];
    if (what === 'take-over') {
      const name = `Guest ${'ABCDEFGHIJKLMNOPQRSTUVWXYZ'[people.length % 26]}${people.length}`;
      const { token, request } = await server.post(`/api/tables/${code}/requests`, { name, seat });
      await ann.send({ type: 'answer_request', request, accept: true });
      people.push(await connect(token));
    } else if (!person) {
      return;
    } else if (what === 'removal') {
      await ann.send({ type: 'remove', seat });
    } else {
      await person.send({ type: 'stand_in', seat, on: !seats[seat].stand_in });
    }
    happened.add(what);
    const hasChanged = ({ table }) => ['name', 'stand_in'].some((key) => table.seats[seat][key] !== seats[seat][key]);
    await ann.until(hasChanged);
    ({ seats } = (await spectator.until(hasChanged)).table);
  }

  async function takeBack({ undoable, turn_id }) {
    await personAt(undoable).send({ type: 'take_back' });
    for (let answered = -1; ;) {
      const isNews = ({ game, table }) =>
        game.turn_id > turn_id || (table.take_back?.missing[0] ?? answered) !== answered;
      const { table } = await spectator.until(isNews);
      if (!table.take_back) break;
      [answered] = table.take_back.missing;
      await personAt(answered).send({ type: 'answer_take_back', accept: true });
    }
    happened.add('take-back');
  }

  function checkLog({ table, log }) {
    const logged = Object.entries(log).filter(([, event]) => isTurn(event));
    const namesIn = (sitters) => Object.values(sitters).map(label);
    assert.deepEqual(
      logged.map(([seq]) => namesIn(tableWhen(table, Number(seq)).seats)),
      turns.slice(turns.length - logged.length).map((turn) => namesIn(turn.seats)),
    );
  }

  try {
    for (let game = await catchUp(); game.phase !== 'over'; game = await catchUp()) {
      checkLog(spectator.view);
      if (game.undoable !== undefined && !seats[game.undoable].stand_in && random(20) === 0) {
        await takeBack(game);
        continue;
      }
      if (game.turn === 0 && game.phase === 'play' && random(4) === 0) await disturb();
      const person = personAt(game.turn);
      const view = await person.until((own) => own.game.turn_id === game.turn_id);
      const action = game.phase === 'cut' ? view.you.legal[0] : playful(view, random);
      await person.send({ type: 'act', turn_id: game.turn_id, action });
      await spectator.until((now) => now.game.turn_id > game.turn_id);
    }
  } finally {
    for (const client of [...people, spectator]) client.close();
  }
  return { code, token: tokens[0], turns, lastSeats: seats, winner: spectator.view.game.winner };
}

/** By team, whoever held each seat for most of its turns, with the hits that they made themselves. */
function teamsOf({ turns, lastSeats }) {
  const holder = (turn) => turn.seats[turn.seat];
  const teams = [new Map(), new Map()];
  for (const seat of Object.keys(lastSeats).map(Number)) {
    const holders = turns.filter((turn) => turn.seat === seat).map(holder);
    const count = ({ name }) => holders.filter((other) => other.name === name).length;
    const player = holders.reduce((most, next) => (count(next) >= count(most) ? next : most));
    const own = turns.filter((turn) => holder(turn).name === player.name && turn.byBot === (player.kind === 'bot'));
    teams[seat % 2].set(label(player), { name: label(player), hits: own.reduce((sum, { hits }) => sum + hits, 0) });
  }
  return teams.map((team) => [...team.values()]);
}

test('the log, the result, `pegs verify` and a circle give one account of a game', async () => {
  const happened = new Set();
  for (let seed = 0; seed < GAMES; seed++) {
    const game = await playDisturbedGame(seed, happened);
    const [teams, about] = [teamsOf(game), `seed ${seed}`];
    const winners = teams[game.winner].map(({ name }) => name);
    if (winners.some((name) => !Object.values(game.lastSeats).map(label).includes(name))) happened.add('winner gone');
    const record = await callApi(world, `tables/${game.code}/games/1`);

    assert.equal(winnersText(record), `${listed(winners)} ${winners.length > 1 ? 'win' : 'wins'}!`, about);
    const inLegend = teamName(creditedTable(record), game.winner).replace('’s team', '').split(' and ');
    assert.ok(
      inLegend.every((name) => winners.includes(name) || winners.includes(`${name} (bot)`)),
      about,
    );
    const verdict = execFileSync(server.binary, ['verify', '-'], { input: JSON.stringify(record), encoding: 'utf8' });
    assert.equal(verdict.match(/^Result: won by (.*)/m)[1], listed(winners), about);

    const rows = figuresOf(record).filter(({ player }) => !player.stand_in);
    for (const { name, hits } of teams.flat()) {
      assert.equal(rows.find(({ player }) => label(player) === name)?.given ?? 0, hits, `${about}: ${name}’s hits`);
    }
    const [, hitters, most] = /^(.*) sent the most pegs.*: (\d+)/m.exec(highlightsOf(record).join('\n')) ?? [];
    for (const { name, hits } of most ? teams.flat() : []) {
      assert.ok(hitters.split(' and ').includes(name) ? hits === Number(most) : hits < most, `${about}: ${name}`);
      happened.add('highlight');
    }

    const circle = await callApi(world, 'circles', { token: game.token, body: { title: 'Sundays', table: game.code } });
    const [counted] = (await callApi(world, `circles/${circle.code}/games`, circle)).games;
    const shown = (player) => ({ name: label(player), hits: player.hits });
    assert.deepEqual([counted.teams.map((team) => team.map(shown)), counted.winner], [teams, game.winner], about);

    const bots = record.players.filter(({ member }) => member === undefined);
    assert.equal(new Set(bots.map(({ name }) => name)).size, bots.length, `${about}: two bots share a name`);
  }
  const wanted = ['highlight', 'removal', 'stand-in', 'take-back', 'take-over', 'winner gone'];
  assert.deepEqual([...happened].sort(), wanted);
});
