import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { test } from 'node:test';
import { LANGUAGES } from '../../web/lib/i18n.js';
import { schema } from './support/types.js';

const WEB = new URL('../../web/', import.meta.url);
const PLURAL = /\.(zero|one|two|few|many|other)$/;

/** A language's texts, with those of the parts that load on demand. */
async function strings(code) {
  const files = readdirSync(new URL('lang/', WEB), { recursive: true }).filter(
    (path) => basename(path) === `${code}.js`,
  );
  const parts = await Promise.all(files.map((path) => import(new URL(`lang/${path}`, WEB))));
  return Object.assign({}, ...parts.map((part) => part.default));
}
const english = await strings('en');

/** A key without its plural form. */
const stem = (key) => (`${key.replace(PLURAL, '')}.other` in english ? key.replace(PLURAL, '') : key);
const stems = (language) => [...new Set(Object.keys(language).map(stem))].sort();
const known = new Set(stems(english));

const source = readdirSync(WEB, { recursive: true })
  .filter((path) => path.endsWith('.js') && !path.startsWith('lang'))
  .map((path) => readFileSync(new URL(path, WEB), 'utf8'))
  .join('\n');

/** Every value that a type of the schema can have. */
function values(type) {
  if (type.$ref) return values(schema.definitions[type.$ref.split('/').pop()]);
  return type.enum ?? ('const' in type ? [type.const] : (type.oneOf ?? type.anyOf ?? type.allOf ?? []).flatMap(values));
}

test('every text that the page asks for by name exists', () => {
  const asked = [...source.matchAll(/\b(?:t|withNames)\(([^`()]*?)[,)]/g)].flatMap(([, key]) =>
    [...key.matchAll(/'(\w+\.[\w.]+)'/g)].map((found) => found[1]),
  );
  assert.ok(asked.length > 200);
  assert.deepEqual(
    asked.filter((key) => !known.has(key)),
    [],
  );
});

test('every text is used, by name or by a template', () => {
  const templates = [...source.matchAll(/`(\w+\.[^`]*\$\{[^`]*)`/g)].map(
    ([, template]) =>
      new RegExp(
        `^${template
          .split(/\$\{.*?\}/)
          .map((part) => part.replaceAll('.', '\\.'))
          .join('\\w+')}$`,
      ),
  );
  const isUsed = (key) => source.includes(`'${key}'`) || templates.some((template) => template.test(key));
  assert.deepEqual(
    [...known].filter((key) => !isUsed(key)),
    [],
  );
});

for (const [prefix, type, extra = []] of [
  ['error', 'ErrorCode', ['offline']],
  ['reason', 'Cause'],
  ['notice', 'NoticeKind'],
  ['colour', 'Colour'],
  ['level', 'Level'],
]) {
  test(`there is a text for each ${type} of the protocol, and no other`, () => {
    const wanted = new Set([...values(schema.definitions[type]), ...extra].map((value) => `${prefix}.${value}`));
    assert.deepEqual(
      [...known].filter((key) => key.startsWith(`${prefix}.`)),
      [...wanted].sort(),
    );
  });
}

test('every kind of reason for a move is worded as a merit, or as a fault and its avoidance', () => {
  const kinds = schema.definitions.Explanation.oneOf.flatMap(({ properties }) => values(properties.kind));
  const isWorded = (kind) => known.has(`merit.${kind}`) !== (known.has(`fault.${kind}`) && known.has(`avoids.${kind}`));
  assert.ok(kinds.includes('passes_home'));
  assert.deepEqual(kinds.filter(isWorded), kinds);
});

test('every house rule has a title, and a sentence for each named value', () => {
  const wanted = Object.entries(schema.definitions.Rules.properties).flatMap(([rule, type]) => {
    const named = type.type === 'boolean' ? [false, true] : values(type).filter((value) => typeof value === 'string');
    return [`rule.${rule}`, ...named.map((value) => `rule.${rule}.${value}`)];
  });
  assert.ok(wanted.includes('rule.nine.must_split') && wanted.includes('rule.one_out.true'));
  assert.deepEqual(
    wanted.filter((key) => !known.has(key)),
    [],
  );
});

for (const code of Object.keys(LANGUAGES)) {
  const language = await strings(code);

  test(`${code} has the same texts as English`, () => {
    assert.deepEqual(stems(language), stems(english));
    const lacksGeneralForm = (key) => stem(key) !== key && !(`${stem(key)}.other` in language);
    assert.deepEqual(Object.keys(language).filter(lacksGeneralForm), []);
  });

  test(`${code} has the same placeholders as English`, () => {
    for (const [key, text] of Object.entries(language)) {
      // A form for one particular number may spell it out.
      const spelled = stem(key) !== key && !key.endsWith('.other') ? '{count}' : undefined;
      const placeholders = (sentence) =>
        [...new Set(sentence.match(/\{\w+\}/g))].filter((name) => name !== spelled).sort();
      assert.notEqual(text.trim(), '', key);
      assert.deepEqual(placeholders(text), placeholders(english[`${stem(key)}.other`] ?? english[key]), key);
    }
  });
}
