import assert from 'node:assert/strict';
import { test } from 'node:test';
import { generatedFiles } from '../../scripts/generate/index.js';

for (const { path, actual, wanted } of await generatedFiles()) {
  test(`${path} is up to date`, () => assert.ok(actual === wanted, 'run `npm run generate`'));
}
