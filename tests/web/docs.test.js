import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { parsers } from 'prettier/plugins/markdown';

const root = new URL('../../', import.meta.url);
const namesIn = (folder) => readdirSync(new URL(folder, root));
const manual = namesIn('docs/').filter((name) => name.endsWith('.md'));
const PAGES = ['README.md', 'bench/README.md', 'fuzz/README.md', ...manual.map((name) => `docs/${name}`)];

/** A path that starts with one of these is meant to be in the repository. */
const IN_REPOSITORY = /^(\.ci|\.github|bench|crates|docs|fuzz|migrations|packaging|scripts|tests|web)\//;
/** It stands for many paths, as `web/lang/CODE/` and `tests/web/*.js` do. */
const HAS_PLACEHOLDER = /[*{<…]|\/[A-Z]+(\/|\.js|$)/;

const withDescendants = (node) => [node, ...(node.children ?? []).flatMap(withDescendants)];
const nodesOf = async (file) => withDescendants(await parsers.markdown.parse(readFileSync(file, 'utf8'), {}));

/** The anchor that GitHub gives a heading. */
function anchorOf(heading) {
  const parts = withDescendants(heading).map((node) => node.value ?? '');
  const text = parts.join('').toLowerCase();
  return text.replace(/[^\p{L}\p{N} _-]/gu, '').replaceAll(' ', '-');
}

async function exists(target) {
  if (!existsSync(target)) return false;
  if (!target.hash) return true;
  const headings = (await nodesOf(target)).filter((node) => node.type === 'heading');
  return headings.map(anchorOf).includes(decodeURIComponent(target.hash.slice(1)));
}

for (const page of PAGES) {
  const file = new URL(page, root);

  test(`${page} links only to files and headings that exist`, async () => {
    const broken = [];
    for (const { url } of (await nodesOf(file)).filter((node) => node.url)) {
      const target = new URL(url, file);
      if (target.protocol === 'file:' && !(await exists(target))) broken.push(url);
    }
    assert.deepEqual(broken, []);
  });

  test(`${page} names only paths that exist`, async () => {
    const spans = (await nodesOf(file)).filter((node) => node.type === 'inlineCode');
    const words = spans.flatMap((span) => span.value.split(/\s+/));
    const paths = words.filter((word) => IN_REPOSITORY.test(word) && !HAS_PLACEHOLDER.test(word));
    const missing = paths.filter((path) => !existsSync(new URL(path, root)));
    assert.deepEqual(missing, []);
  });
}

test('docs/protocol.md names every command', () => {
  const { Command } = JSON.parse(readFileSync(new URL('docs/protocol.schema.json', root), 'utf8')).definitions;
  const commands = Command.oneOf.map(({ properties: { type } }) => type.const ?? type.enum[0]);
  const protocol = readFileSync(new URL('docs/protocol.md', root), 'utf8');
  assert.ok(commands.includes('shuffle_seats'));
  assert.deepEqual(
    commands.filter((name) => !protocol.includes(`\`${name}\``)),
    [],
  );
});
