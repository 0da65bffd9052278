import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import ts from 'typescript';

/** The parts of the page whose modules are fetched all at once, each with its first module. */
const PARTS = {
  home: 'screens/home/home.js',
  landing: 'screens/table/landing.js',
  table: 'screens/table/table.js',
  lobby: 'features/lobby/lobby.js',
  circle: 'screens/circle/circle.js',
  rules: 'screens/rules/rules.js',
  tv: 'screens/tv/tv.js',
  game: 'game/game.js',
};

/** @param {string} path below `web/` */
export const sourceOf = (path) => readFileSync(new URL(`../../web/${path}`, import.meta.url), 'utf8');

/** @param {string} path below `web/` */
function staticImports(path) {
  const { statements } = ts.createSourceFile(path, sourceOf(path), ts.ScriptTarget.Latest);
  return statements.filter(ts.isImportDeclaration).map((it) => posix.join(path, '..', it.moduleSpecifier.text));
}

/**
 * A module, and all those that a browser must load before it can run it.
 * @param {string} path below `web/`
 */
export function withImports(path) {
  const found = new Set([path]);
  for (const module of found) for (const imported of staticImports(module)) found.add(imported);
  return [...found].sort();
}

/** For each part, the modules that it needs besides those of `main.js`. */
export function preloads() {
  const main = withImports('main.js');
  const own = (/** @type {string} */ first) => withImports(first).filter((path) => !main.includes(path));
  const parts = Object.entries(PARTS).map(([name, first]) => [name, own(first)]);
  return `${JSON.stringify({ main, ...Object.fromEntries(parts) }, null, 2)}\n`;
}
