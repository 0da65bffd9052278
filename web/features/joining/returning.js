/** The landing page's parts for someone who already plays at the table. */

import { openDialog } from '../../lib/dialog.js';
import { h } from '../../lib/dom.js';
import { needTexts, t } from '../../lib/i18n.js';
import { navigate } from '../../lib/navigation.js';
import { button, note, row, withNames } from '../../lib/widgets.js';

/** @import { Child } from '../../lib/dom.js' */
/** @import { SeatedPerson } from '../../ui/seated-people.js' */

needTexts('landing');

/** @param {SeatedPerson} person */
const iAm = ({ label }) => withNames('landing.i_am', { name: label });

/**
 * "I am …" for each of these people, those who are offline first.
 * @param {SeatedPerson[]} candidates
 * @param {(person: SeatedPerson) => unknown} claim
 */
export function claimButtons(candidates, claim) {
  const ordered = [...candidates].sort((a, b) => Number(a.connected) - Number(b.connected));
  return (
    ordered.length > 0 &&
    row(ordered.map((person) => button(`claim-${person.member}`, iAm(person), () => claim(person))))
  );
}

/**
 * Resolves with the chosen value, or with nothing if the dialog is closed.
 * @template Value
 * @param {string} title
 * @param {Child} text
 * @param {[label: Child, value: Value, look?: string][]} answers
 * @returns {Promise<Value | undefined>}
 */
const ask = (title, text, answers) =>
  new Promise((resolve) => {
    const buttons = answers.map(([label, value, look], i) => {
      const answer = () => {
        resolve(value);
        dialog.close();
      };
      return button(`answer-${i}`, label, answer, look);
    });
    const dialog = openDialog({ title, content: [text, ...buttons].flat(), onClose: () => resolve(undefined) });
  });

/**
 * Asks whether the visitor is the person whose name they typed.
 * @param {SeatedPerson[]} namesakes
 * @returns {Promise<SeatedPerson | 'newcomer' | undefined>}
 */
export function askWhoTheyAre(namesakes) {
  /** @type {[Child, SeatedPerson | 'newcomer', string?][]} */
  const answers = namesakes.map((person) => [iAm(person), person, 'primary large']);
  const text = h('p', null, withNames('landing.namesake', { name: namesakes[0].name }));
  return ask(t('landing.namesake.title'), text, [...answers, [t('landing.namesake.no'), 'newcomer']]);
}

/**
 * Tells the table's only person that nobody else can let them back in, and offers a new game.
 * @returns {Promise<boolean>} whether they ask all the same
 */
export async function askAloneAnyway() {
  const answer = await ask(
    t('landing.alone.title'),
    [h('p', null, t('landing.alone')), note(t('landing.alone.device'))],
    [
      [t('landing.new_game'), 'new', 'primary large'],
      [t('landing.alone.ask'), 'ask'],
    ],
  );
  if (answer === 'new') navigate('/');
  return answer === 'ask';
}
