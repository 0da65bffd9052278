/** The front page. */

import { h, loadStyle } from '../lib/dom.js';
import { showError } from '../lib/errors.js';
import { form, nameField, textField } from '../lib/form.js';
import { SIZES, usualRules, usualSize } from '../lib/house.js';
import { t } from '../lib/i18n.js';
import { navigate, whenLoaded } from '../lib/navigation.js';
import { preferences } from '../lib/preferences.js';
import { boardPicture } from '../lib/roster.js';
import { save } from '../lib/storage.js';
import { button, icon, localChoices, note, panel } from '../lib/widgets.js';
import { api, getConfig } from '../net/api.js';
import { parseInvitation } from '../net/invitation.js';
import { saveSeat } from '../net/seats.js';
import { hero } from './hero.js';
import { publicTables, yourTables } from './tables.js';

/** @import { Rules } from '../protocol.js' */

const ICONS = {
  bots: 'M6 8h12a2 2 0 0 1 2 2v8a2 2 0 0 1-2 2H6a2 2 0 0 1-2-2v-8a2 2 0 0 1 2-2M12 8V4M9 12v1M15 12v1M9 17h6',
  learn: 'M2 9l10-5 10 5-10 5zM6 11v6q6 4 12 0v-6M22 9v6',
  rules: 'M12 6Q8 3 3 5v14q5-2 9 1 4-3 9-1V5q-5-2-9 1v14',
};

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export async function showHome(root, signal) {
  await loadStyle(new URL('home.css', import.meta.url));
  const name = nameField();
  const practise = (/** @type {'bots' | 'learn'} */ practice) =>
    name.submit(async (typed) => {
      const rules = practice === 'learn' ? (await getConfig()).presets.quick : usualRules(4);
      if (practice === 'learn') save('taught', []);
      await openTable({ seats: 4, name: typed || t('home.guest'), rules }, { practice, deal: true });
    });
  const showRules = () => whenLoaded(import('../table/rules-card.js'), (card) => card.openRulesCard({}, 4));
  root.className = 'page home';
  root.append(
    h(
      'header',
      { class: 'hero' },
      hero(),
      h('div', null, h('h1', null, t('app.name')), h('p', null, t('home.tagline'))),
    ),
    h(
      'main',
      { class: 'stack' },
      yourTables(),
      h(
        'div',
        { class: 'columns' },
        newTable(name),
        h(
          'div',
          { class: 'stack' },
          tile('bots', () => practise('bots')),
          tile('learn', () => practise('learn')),
          joinByCode(),
        ),
      ),
      publicTables(signal),
    ),
    h('footer', { class: 'panel' }, button('rules', [icon(ICONS.rules), t('home.rules')], showRules), preferences()),
  );
}

/**
 * @param {'bots' | 'learn'} kind
 * @param {() => unknown} onclick
 */
const tile = (kind, onclick) =>
  button(
    kind,
    [icon(ICONS[kind]), h('span', null, h('b', null, t(`home.${kind}`)), h('small', null, t(`home.${kind}.about`)))],
    onclick,
    'tile',
  );

/**
 * @param {{seats: number, name: string, rules?: Rules}} wish
 * @param {import('../lib/navigation.js').TabState} [state]
 */
async function openTable(wish, state) {
  const { code, token, seat } = await api('tables', { body: wish }).catch((error) => {
    if (error.reason !== 'bad_rules') throw error;
    // Rules remembered from another release must not bar the door.
    showError(error);
    return api('tables', { body: { ...wish, rules: {} } });
  });
  saveSeat({ code, token, seat, name: wish.name });
  navigate(`/t/${code}`, { token, ...state });
}

/** @param {ReturnType<typeof nameField>} name */
function newTable(name) {
  let seats = usualSize();
  const sizes = localChoices({
    key: 'size',
    title: t('home.size'),
    values: SIZES,
    value: seats,
    label: (count) => [boardPicture(count), t('home.players', { count })],
    choose: (size) => (seats = size),
    look: 'sizes',
  });
  return panel(
    t('home.friends'),
    form(
      () => name.submit((typed) => openTable({ seats, name: typed, rules: usualRules(seats) })),
      name.element,
      sizes,
      h('button', { class: 'button primary large' }, t('home.create')),
      note(t('home.create.about')),
    ),
  );
}

function joinByCode() {
  const field = textField(t('home.code'), {
    autocomplete: 'off',
    autocapitalize: 'characters',
    autocorrect: 'off',
    spellcheck: 'false',
  });
  const join = async (/** @type {string} */ text) => {
    const { code, token } = parseInvitation(text);
    if (!/^[A-Z\d]{8}$/.test(code)) return field.complain(t('home.code.malformed'));
    await api(`tables/${code}`);
    navigate(`/t/${code}`, { token });
  };
  field.input.after(h('button', { class: 'button' }, t('home.join')));
  return panel(
    t('home.invited'),
    form(() => field.submit(join), field.element),
  );
}
