import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { test } from 'node:test';
import { resizeRules } from '../../web/lib/house.js';
import { nameKey } from '../../web/lib/names.js';
import { sha256 } from '../../web/lib/sha256.js';
import { retryDelay } from '../../web/net/socket.js';
import { mergePatch } from '../../web/net/merge-patch.js';

test('a patch merges objects, replaces arrays, deletes on null and leaves the old view alone', () => {
  const old = { game: { pegs: { 0: 'S', 1: 'S' }, top: 'KD' }, hand: ['7H', '2C'], table: {} };
  const before = structuredClone(old);
  const patched = mergePatch(old, { game: { pegs: { 0: 'T8' }, top: null }, hand: ['2C'], log: { 1: { gone: null } } });
  assert.deepEqual(patched, { game: { pegs: { 0: 'T8', 1: 'S' } }, hand: ['2C'], table: {}, log: { 1: {} } });
  assert.deepEqual(old, before);
  assert.equal(patched.table, old.table);
});

test('SHA-256 agrees with Node’s at every length up to three blocks', () => {
  for (let length = 0; length <= 192; length++) {
    const bytes = Buffer.from(Array.from({ length }, (_, i) => (i * 151 + length) % 256));
    assert.equal(sha256(bytes.toString('hex')), createHash('sha256').update(bytes).digest('hex'), `${length} bytes`);
  }
});

test('reconnecting begins quickly, backs off to three seconds, and is spread out after a restart', (context) => {
  const random = context.mock.method(Math, 'random', () => 1);
  assert.deepEqual(
    [0, 1, 2, 3, 4, 5000].map((failures) => retryDelay(failures, 1006)),
    [300, 600, 1200, 2400, 3000, 3000],
  );
  assert.equal(retryDelay(0, 1012), 1500);
  random.mock.mockImplementation(() => 0);
  assert.equal(retryDelay(0, 1012), 375);
});

test('pairs stay pairs, and each alone stays alone, at a table of another size', () => {
  const choices = { 4: [2, 4], 6: [2, 3, 6], 8: [2, 4, 8] };
  assert.deepEqual(resizeRules({ teams: 3, faces: 'ranked' }, 6, 8, choices), { teams: 4, faces: 'ranked' });
  assert.deepEqual(resizeRules({ teams: 4 }, 4, 6, choices), { teams: 6 });
  assert.deepEqual(resizeRules({ teams: 4 }, 8, 4, choices), { teams: 2 });
  assert.deepEqual(resizeRules({}, 4, 8, choices), {});
});

test('names that differ only in what can’t be seen, or in letter case, are the same name', () => {
  const hidden = ['\u00ad', '\u200b', '\u200d', '\u2062', '\u034f', '\ufe0f', '\u3164', '\u{e0041}'];
  for (const mark of hidden) assert.equal(nameKey(`Zoe${mark}\u0308 ${mark}\u00a0Ann${mark}`), nameKey('ZOË ann'));
  assert.equal(nameKey('İLQAR'), nameKey('ilqar'));
  assert.notEqual(nameKey('Zoe'), nameKey('Zoë'));
  assert.notEqual(nameKey('Jo Ann'), nameKey('Joann'));
});
