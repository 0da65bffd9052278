import { readFileSync } from 'node:fs';
import { compile } from 'json-schema-to-typescript';

export const TYPES_FILE = new URL('../../../web/protocol.d.ts', import.meta.url);

export const schema = JSON.parse(readFileSync(new URL('../../../docs/protocol.schema.json', import.meta.url), 'utf8'));

/** The wire types, as TypeScript declarations. */
export const generateTypes = () =>
  compile(schema, 'Protocol', {
    bannerComment: '// Generated from docs/protocol.schema.json by `npm run types`. Do not edit.',
    additionalProperties: false,
    ignoreMinAndMaxItems: true,
    unreachableDefinitions: true,
    style: { singleQuote: true, printWidth: 120 },
  });
