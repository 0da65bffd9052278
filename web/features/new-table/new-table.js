/** Making a table, for friends or for a game against bots. */

import { h, redraw } from '../../lib/dom.js';
import { showError } from '../../lib/errors.js';
import { usualRules } from '../../lib/house.js';
import { needTexts, t } from '../../lib/i18n.js';
import { navigate } from '../../lib/navigation.js';
import { load, save } from '../../lib/storage.js';
import { choices, note } from '../../lib/widgets.js';
import { getConfig, post } from '../../net/api.js';
import { saveSeat } from '../../net/seats.js';
import { form, nameField } from '../../ui/form.js';

/** @import { Sheet } from '../../protocol.js' */

needTexts('home');

const PEOPLE = [2, 3, 4, 5, 6, 7, 8];
/** These leave one side of the board over. */
const WITH_SPARE_SIDE = [5, 7];

/**
 * Makes a table and goes there.
 * @param {{name: string, rules: Sheet, seats?: number, people?: number, spare?: string}} wish
 * @param {import('../../lib/navigation.js').TabState} [state]
 */
export async function openTable(wish, state) {
  const { code, token, seat } = await post('tables', wish).catch((error) => {
    if (error.reason !== 'bad_rules') throw error;
    // Rules remembered from another release must not stop anyone from playing.
    showError(error);
    return post('tables', { ...wish, rules: {} });
  });
  saveSeat({ code, token, seat, name: wish.name });
  navigate(`/t/${code}`, { token, ...state });
}

/**
 * Asks for a name and the number of people, and makes their table.
 * @param {Sheet} [sheet] its rules, instead of this browser's usual ones
 */
export function newTableForm(sheet) {
  const name = nameField();
  const last = load('people', load('house', { size: 4 }).size);
  const wish = { people: PEOPLE.includes(last) ? last : 4, spare: 'bot' };
  const [count, about] = [h('div'), h('div', { class: 'stack', 'aria-live': 'polite' })];

  /** @param {Partial<typeof wish>} [changes] */
  function draw(changes) {
    const { people, spare } = Object.assign(wish, changes);
    redraw(
      count,
      choices({
        key: 'people',
        title: t('home.people'),
        values: PEOPLE,
        value: people,
        label: String,
        choose(people) {
          save('people', people);
          draw({ people });
        },
        look: 'even',
      }),
    );
    redraw(
      about,
      WITH_SPARE_SIDE.includes(people)
        ? choices({
            key: 'spare',
            title: t('home.spare'),
            values: ['bot', 'two_colours'],
            value: spare,
            label: (each) => t(`home.spare.${each}`),
            choose: (spare) => draw({ spare }),
          })
        : note(t(`home.people.${people}`)),
    );
  }

  /** @param {string} typed */
  async function create(typed) {
    const { people, spare } = wish;
    const rules = sheet ?? usualRules((await getConfig()).team_choices, people);
    await openTable({ name: typed, rules, people, spare: WITH_SPARE_SIDE.includes(people) ? spare : undefined });
    save('people', people);
  }

  draw();
  const submit = h('button', { class: 'button primary large' }, t('home.create'));
  return form(() => name.submit(create), name.element, count, about, submit);
}
