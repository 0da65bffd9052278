import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { generateTypes, TYPES_FILE } from './support/types.js';

test('the page’s types are those of the schema; `npm run types` renews them', async () => {
  assert.equal(readFileSync(TYPES_FILE, 'utf8'), await generateTypes());
});
