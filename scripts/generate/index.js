/** Rewrites the files that follow from others: `npm run generate`. A test fails while one of them is out of date. */

import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { caddyfile } from './caddyfile.js';
import { preloads } from './preloads.js';
import { types } from './types.js';

const GENERATORS = { 'web/protocol.d.ts': types, 'web/preloads.json': preloads, Caddyfile: caddyfile };

/** Each generated file, with what it holds and what it should hold. */
export const generatedFiles = () =>
  Promise.all(
    Object.entries(GENERATORS).map(async ([path, generate]) => {
      const url = new URL(`../../${path}`, import.meta.url);
      const actual = readFileSync(url, 'utf8');
      return { path, url, actual, wanted: await generate(actual) };
    }),
  );

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  for (const { path, url, actual, wanted } of await generatedFiles()) {
    if (actual === wanted) continue;
    writeFileSync(url, wanted);
    console.log(`Rewrote ${path}`);
  }
}
