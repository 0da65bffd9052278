import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ESLint } from 'eslint';

const eslint = new ESLint();

async function brokenRules(path, code) {
  const [{ messages }] = await eslint.lintText(code, { filePath: `web/${path}` });
  return messages.map(({ ruleId }) => ruleId).filter((rule) => rule.includes('restricted'));
}

for (const [importer, imported, isAllowed] of [
  ['features/menu/menu.js', '../../game/board/sound.js', true],
  ['features/menu/menu.js', './device-switches.js', true],
  ['features/menu/menu.js', '../chat/chat.js', false],
  ['features/menu/menu.js', '../../screens/table/bar.js', false],
  ['screens/tv/tv.js', '../table/table.js', false],
  ['features/circle/club/panel.js', '../tonight.js', false],
  ['game/board/board.js', '../turn/choice.js', false],
  ['game/turn/turn.js', '../scene.js', false],
  ['game/scene.js', '../net/api.js', false],
  ['lib/dom.js', '../net/api.js', false],
]) {
  test(`${importer} ${isAllowed ? 'may' : 'may not'} import ${imported}, at once or on demand`, async () => {
    for (const code of [`import '${imported}';`, `loaded(import('${imported}'));`])
      assert.deepEqual(await brokenRules(importer, code), isAllowed ? [] : ['imports/no-restricted-paths']);
  });
}

test('a module can’t be loaded without its texts and styles', async () => {
  assert.deepEqual(await brokenRules('features/chat/chat.js', "import('./chat-panel.js');"), ['no-restricted-syntax']);
});
