import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { test } from 'node:test';
import { filesOf, languageCodes, textsOf } from '../../scripts/generate/languages.js';
import { sourceOf, withImports } from '../../scripts/generate/preloads.js';
import { schema } from '../../scripts/generate/types.js';

const ROOT = new URL('../../', import.meta.url);
const PLURAL = /\.(zero|one|two|few|many|other)$/;

const english = textsOf('en');

/** A key without its plural form. */
const stem = (key) => (`${key.replace(PLURAL, '')}.other` in english ? key.replace(PLURAL, '') : key);
const stems = (language) => [...new Set(Object.keys(language).map(stem))].sort();
const known = new Set(stems(english));

const filesIn = (folder, ending) =>
  readdirSync(new URL(folder, ROOT), { recursive: true }).filter((path) => path.endsWith(ending));
const read = (folder, ending) =>
  filesIn(folder, ending)
    .map((path) => readFileSync(new URL(`${folder}/${path}`, ROOT), 'utf8'))
    .join('\n');
const source = read('web', '.js');

/** The keys that some code passes to `t` or `withNames` as they are. */
const keysIn = (code) =>
  [...code.matchAll(/\b(?:t|withNames)\(([^`()]*?)[,)]/g)].flatMap(([, key]) =>
    [...key.matchAll(/'(\w+\.[\w.]+)'/g)].map((found) => found[1]),
  );

/** Every value that a type of the schema can have. */
function values(type) {
  if (type.$ref) return values(schema.definitions[type.$ref.split('/').pop()]);
  return type.enum ?? ('const' in type ? [type.const] : (type.oneOf ?? type.anyOf ?? type.allOf ?? []).flatMap(values));
}

test('every text that the page asks for by name exists', () => {
  const asked = keysIn(source);
  assert.ok(asked.length > 200);
  assert.deepEqual(
    asked.filter((key) => !known.has(key)),
    [],
  );
});

test('whatever is loaded on demand declares the files of its texts, with `needTexts`', () => {
  const entries = filesIn('web', '.js').flatMap((path) =>
    [...sourceOf(path).matchAll(/(?:loaded\(|Loaded\(|screenOf\('\w+', )import\('(.+?)'\)/g)].map(([, target]) =>
      posix.join(path, '..', target),
    ),
  );
  assert.ok(entries.length > 40);
  const lacking = [...new Set(entries)].flatMap((entry) => {
    const code = withImports(entry).map(sourceOf).join('\n');
    const declared = [...code.matchAll(/^needTexts\((.*)\)/gm)].flatMap(([, names]) => names.match(/\w+/g));
    // `adoptSheet` loads these at every table that needs them.
    if (code.includes('sheetWording')) declared.push('rules');
    const loaded = stems(
      textsOf(
        'en',
        ['main', ...declared].map((name) => `${name}.json`),
      ),
    );
    return keysIn(code).flatMap((key) => (loaded.includes(key) ? [] : `${entry}: ${key}`));
  });
  assert.deepEqual(lacking, []);
});

test('the server’s texts are those that its pages use', () => {
  const [pages, server] = [read('web', '.html'), read('crates/server/src', '.rs')];
  const caddy = read('scripts/generate', 'caddyfile.js')
    .match(/const \{ (.*) \} = textsOf/)[1]
    .split(', ');
  const named = [...pages.matchAll(/\.pages\.(\w+)/g), ...server.matchAll(/reader\.text\("(\w+)"/g)].map(
    ([, key]) => key,
  );
  assert.deepEqual(Object.keys(textsOf('en', ['pages.json'])).sort(), [...new Set([...named, ...caddy])].sort());
});

test('every other text is used, by name or by a template', () => {
  const templates = [...source.matchAll(/`(\w+\.[^`]*\$\{[^`]*)`/g)].map(
    ([, template]) =>
      new RegExp(
        `^${template
          .split(/\$\{.*?\}/)
          .map((part) => part.replaceAll('.', '\\.'))
          .join('\\w+')}$`,
      ),
  );
  const isServers = (key) => key in textsOf('en', ['pages.json']) || /^(notification\.|app\.language_name)/.test(key);
  const isUsed = (key) => source.includes(`'${key}'`) || templates.some((template) => template.test(key));
  assert.deepEqual(
    [...known].filter((key) => !isUsed(key) && !isServers(key)),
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

test('every kind of fact about a move has its sentence', () => {
  const kinds = schema.definitions.Fact.oneOf.flatMap(({ properties }) => values(properties.kind));
  const isWorded = (kind) => known.has(`fact.${kind}`);
  assert.ok(kinds.includes('passes_home'));
  assert.deepEqual(kinds.filter(isWorded), kinds);
});

test('every house rule has a title, and a sentence for each named value', () => {
  const wanted = Object.entries(schema.definitions.Sheet.properties)
    .filter(([rule]) => !['name', 'cards'].includes(rule))
    .flatMap(([rule, type]) => {
      const named = type.type === 'boolean' ? [false, true] : values(type).filter((value) => typeof value === 'string');
      return [`rule.${rule}`, ...named.map((value) => `rule.${rule}.${value}`)];
    });
  assert.ok(wanted.includes('rule.nine.must_split') && wanted.includes('rule.one_out.true'));
  assert.deepEqual(
    wanted.filter((key) => !known.has(key)),
    [],
  );
});

for (const code of languageCodes()) {
  const language = textsOf(code);

  test(`${code} has the same texts as English`, () => {
    assert.match(code, /^[a-z]{2,3}$/, 'a language’s folder is named by its ISO 639 code');
    assert.deepEqual(filesOf(code), filesOf('en'));
    for (const file of filesOf('en')) assert.deepEqual(stems(textsOf(code, [file])), stems(textsOf('en', [file])));
    const lacksGeneralForm = (key) => stem(key) !== key && !(`${stem(key)}.other` in language);
    assert.deepEqual(Object.keys(language).filter(lacksGeneralForm), []);
  });

  test(`${code} has {count} in each plural form that serves several numbers`, () => {
    const rules = new Intl.PluralRules(code);
    const served = (key) => [...Array(200).keys()].filter((count) => key === `${stem(key)}.${rules.select(count)}`);
    const counted = Object.keys(language).filter(
      (key) => served(key).length > 1 && english[`${stem(key)}.other`].includes('{count}'),
    );
    assert.ok(counted.length > 0);
    const lacking = counted.filter((key) => !language[key].includes('{count}'));
    assert.deepEqual(
      lacking.map((key) => `${key} serves ${served(key).slice(0, 2).join(' and ')}`),
      [],
    );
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
