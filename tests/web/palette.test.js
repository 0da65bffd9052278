import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import {
  differenceCiede2000,
  filterDeficiencyDeuter,
  filterDeficiencyProt,
  filterDeficiencyTrit,
  wcagContrast,
} from 'culori';
import { COLOUR_SHAPES, COLOURS } from '../../web/lib/players.js';

/** In CIEDE2000, where 1 is the least that an eye can see. */
const LEAST_DIFFERENCE = 10;

const theme = readFileSync(new URL('../../web/css/theme.css', import.meta.url), 'utf8');
const token = (name) => theme.match(new RegExp(`--peg-${name}: (#\\w+)`))[1];

for (const [sight, seen] of Object.entries({
  'full colour vision': (colour) => colour,
  protanopia: filterDeficiencyProt(1),
  deuteranopia: filterDeficiencyDeuter(1),
  tritanopia: filterDeficiencyTrit(1),
})) {
  test(`any two pegs differ clearly to someone with ${sight}`, () => {
    const pairs = COLOURS.flatMap((one, i) => COLOURS.slice(i + 1).map((other) => [one, other]));
    const alike = pairs.filter(
      ([one, other]) => differenceCiede2000()(seen(token(one)), seen(token(other))) < LEAST_DIFFERENCE,
    );
    assert.deepEqual(alike, []);
  });
}

test('each colour has a shape of its own, which stands out on it', () => {
  assert.equal(new Set(Object.values(COLOUR_SHAPES)).size, 8);
  for (const colour of COLOURS) assert.ok(wcagContrast(token(colour), token(`${colour}-ink`)) >= 4.5, colour);
});
