/** Collects what the page says in generated games, each text with the check that it must pass. */
import assert from 'node:assert/strict';
import { textsOf } from '../../../scripts/generate/languages.js';
import { speak } from './texts.js';

/** The numbers and names of a text, in no order. */
const factsIn = (text, { players }) =>
  [...new Set(text.match(/\d+/g)), ...players.filter((name) => text.includes(name))].sort().join();

/**
 * Runs `tell(game, hear)` on each game, which calls `hear(text, check)` for all that the page says. Every check must
 * pass in English, and the Azerbaijani must have the same numbers and names. Each English text whose key matches
 * `kinds` must have been met. Resolves with the number of texts checked.
 */
export async function checkAllSaid(games, tell, kinds) {
  const [english, azerbaijani] = [[], []];
  await speak('en');
  for (const game of games)
    tell(game, (text, check) => {
      english.push({ text, game });
      try {
        check(text);
      } catch (error) {
        assert.fail(`"${text}" is false under ${JSON.stringify(game.rules)}: ${error.message}`);
      }
    });
  await speak('az');
  for (const game of games) tell(game, (text) => azerbaijani.push(text));

  assert.equal(azerbaijani.length, english.length);
  english.forEach(({ text, game }, i) => {
    assert.doesNotMatch(azerbaijani[i], /\{\w+\}|\w\.[a-z]/, 'a placeholder or a key');
    assert.equal(factsIn(azerbaijani[i], game), factsIn(text, game), `${text} / ${azerbaijani[i]}`);
  });

  const distinct = [...new Set(english.map(({ text }) => text))];
  const isMet = (template) => {
    const pattern = new RegExp(
      template
        .replace(/[.?()]/g, '\\$&')
        .replace(/^\{\w+\}/, '')
        .replace(/\{\w+\}/g, '.+?'),
    );
    return distinct.some((text) => pattern.test(text));
  };
  const wanted = Object.entries(textsOf('en')).filter(([key]) => kinds.test(key));
  assert.ok(wanted.length > 0);
  assert.deepEqual(
    wanted.flatMap(([key, template]) => (isMet(template) ? [] : key)),
    [],
    'kinds of sentence that were never met',
  );
  return english.filter(({ text }) => text !== '').length;
}
