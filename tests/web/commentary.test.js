import assert from 'node:assert/strict';
import { test } from 'node:test';
import { momentInChances, momentOnBoard } from '../../web/features/watch/moments.js';

const TABLE = {
  team_seats: [
    [0, 2],
    [1, 3],
  ],
};
const WALK = { type: 'play', seat: 0, moves: [{ peg: 0, from: 'T1', to: 'T5' }] };
const hitOn = (peg, kind) => ({
  ...WALK,
  moves: [...WALK.moves, { peg, from: 'T5', to: 'S', hit: true }],
  effects: [{ kind: 'walk' }, { kind }],
});
const curveOf = (...chances) => chances.map((chance) => [chance, 100 - chance]);
const kindOf = (turn, ...chances) => momentInChances(TABLE, turn, curveOf(...chances))?.kind;

test('a hit is called only if it is on an opponent, and swings the chances', () => {
  const hit = hitOn(5, 'sent_to_start');
  assert.equal(kindOf(hit, 50, 55), undefined);
  assert.equal(kindOf(hit, 20, 45), 'hit');
  assert.equal(kindOf(hit, 35, 65), 'hit_for_lead');
  assert.equal(kindOf(hitOn(10, 'sent_to_in_spot'), 20, 45), undefined);
  assert.equal(kindOf(WALK, 20, 45), undefined);
});

test('without a hit, a lead is called only from one clear leader to another', () => {
  assert.equal(kindOf(WALK, 50, 70), undefined);
  assert.equal(kindOf(WALK, 70, 48, 52, 47), undefined);
  assert.equal(kindOf(WALK, 70, 45, 70), undefined);
  assert.deepEqual(momentInChances(TABLE, WALK, curveOf(70, 50, 30)), { kind: 'clear_lead', team: 1 });
  assert.equal(kindOf(WALK, 70, 30, 25), undefined);
});

test('the lead is said to pass only to a team that was behind before the turn', () => {
  const hit = hitOn(5, 'sent_to_start');
  assert.equal(kindOf(WALK, 70, 55, 30), 'lead');
  assert.equal(kindOf(WALK, 70, 45, 30), 'clear_lead');
  assert.equal(kindOf(hit, 30, 55, 75), 'hit');
  assert.equal(kindOf(hit, 30, 55), 'hit_for_lead');
});

test('a colour’s last peg is its owner’s moment, whoever moves it, and a win is a comeback only from far behind', () => {
  const home = { ...WALK, moves: [{ peg: 10, from: 'T38', to: 'H1' }] };
  const pegs = { 0: 'T1', 10: 'H1', 11: 'H2', 12: 'H3', 13: 'H4', 14: 'H5' };
  assert.deepEqual(momentOnBoard(home, pegs, []), { kind: 'all_home', seat: 2 });
  assert.equal(momentOnBoard(home, { ...pegs, 14: 'S' }, []), undefined);
  const winKind = (...chances) => momentOnBoard({ ...home, winner: 0 }, pegs, curveOf(...chances)).kind;
  assert.deepEqual([winKind(), winKind(50, 40, 90), winKind(50, 10, 90)], ['win', 'win', 'comeback']);
});
