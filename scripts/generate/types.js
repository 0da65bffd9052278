import { readFileSync } from 'node:fs';
import { compile } from 'json-schema-to-typescript';

export const schema = JSON.parse(readFileSync(new URL('../../docs/protocol.schema.json', import.meta.url), 'utf8'));

/** The wire types, as TypeScript declarations. */
export const types = () =>
  compile(schema, 'Protocol', {
    bannerComment: '// Generated from docs/protocol.schema.json by `npm run generate`. Do not edit.',
    additionalProperties: false,
    ignoreMinAndMaxItems: true,
    unreachableDefinitions: true,
    style: { singleQuote: true, printWidth: 120 },
  });
