import assert from 'node:assert/strict';
import { test } from 'node:test';
import { partnersText, teamWords } from '../../web/lib/players.js';
import { speak } from './support/texts.js';

await speak('en');

const COLOURS = ['red', 'blue', 'yellow', 'green', 'purple', 'orange'];

/** Each seat is `[name, member]`, a bot's name, or null while it is free. */
function tableOf(players, teams = 2) {
  const seats = players.flatMap((player, seat) => {
    if (!player) return [];
    const [name, member] = [player].flat();
    return [[seat, { name, member, kind: member ? 'human' : 'bot', colour: COLOURS[seat], team: seat % teams }]];
  });
  const inTeam = (_, team) => [...players.keys()].filter((seat) => seat % teams === team);
  return { size: players.length, seats: Object.fromEntries(seats), team_seats: Array.from({ length: teams }, inTeam) };
}

const [ann, bo, cy, otherAnn] = ['Ann', 'Bo', 'Cy', 'Ann'].map((name, i) => [name, i + 1]);

test('a team goes by its players’ names, with the count that a verb agrees with', () => {
  for (const [players, team, count] of [
    [[ann, bo, cy, 'Oak'], 'Ann and Cy', 2],
    [['Oak', bo, ann, cy], 'Ann and Oak', 2],
    [[ann, bo, ann, bo], 'Ann', 1],
    [[ann, otherAnn, cy, bo], 'Ann (Red) and Cy', 2],
    [[ann, bo, otherAnn, cy], 'Ann (Red) and Ann (Yellow)', 2],
    [['Oak', bo, ann, 'Elm', cy, 'Ash'], 'Ann’s team', 1],
    [[ann, bo, null, cy], 'Ann’s team', 1],
    [[null, bo, null, cy], 'Seats 1 and 3', 2],
  ]) {
    assert.deepEqual(teamWords(tableOf(players), 0), { team, count });
  }
  assert.deepEqual(teamWords(tableOf([ann, null, bo, cy], 4), 1), { team: 'Seat 2', count: 1 });
});

test('a seat is told apart by whom it plays with', () => {
  const table = tableOf([ann, bo, null, bo]);
  assert.deepEqual(
    [0, 1, 2].map((seat) => partnersText(table, seat)),
    ['', '', 'with Ann'],
  );
});
