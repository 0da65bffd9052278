/** The front page. */

import { h, loadStyle } from '../lib/dom.js';
import { showError } from '../lib/errors.js';
import { form, nameField, textField } from '../lib/form.js';
import { t } from '../lib/i18n.js';
import { navigate, whenLoaded } from '../lib/navigation.js';
import { preferences } from '../lib/preferences.js';
import { button, icon } from '../lib/widgets.js';
import { api, getConfig } from '../net/api.js';
import { isCode, parseInvitation } from '../net/invitation.js';
import { savedMemberships } from '../net/seats.js';
import { demo } from './demo.js';
import { newTable } from './new-table.js';
import { chosenPractice, describePractice, learn, playBots } from './practice.js';
import { publicTables } from './public-tables.js';
import { yourTables } from './your-tables.js';

const ICONS = {
  bots: 'M6 8h12a2 2 0 0 1 2 2v8a2 2 0 0 1-2 2H6a2 2 0 0 1-2-2v-8a2 2 0 0 1 2-2M12 8V4M9 12v1M15 12v1M9 17h6',
  circle: 'M7 4h10v5a5 5 0 0 1-10 0zM7 6H3q0 5 4 5M17 6h4q0 5-4 5M12 14v6M8 20h8',
  learn: 'M2 9l10-5 10 5-10 5zM6 11v6q6 4 12 0v-6M22 9v6',
  rules: 'M12 6Q8 3 3 5v14q5-2 9 1 4-3 9-1V5q-5-2-9 1v14',
};

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export async function showHome(root, signal) {
  const [yours] = await Promise.all([yourTables(signal), loadStyle(new URL('home.css', import.meta.url))]);
  const circles = savedMemberships().length > 0 && (await (await import('../circle/your-circles.js')).yourCircles());
  const name = nameField();
  const newCircle = () => whenLoaded(import('../circle/new-circle.js'), (part) => part.openNewCircle());
  const showRules = () =>
    whenLoaded(import('../table/rules-card.js'), (card) =>
      getConfig().then(({ powers }) => card.openRulesCard({ rules: {}, size: 4, powers }), showError),
    );
  const [friends, invited] = [newTable(name), joinByCode()];
  root.className = 'page home';
  root.append(
    h(
      'header',
      { class: 'hero' },
      h('div', null, h('h1', null, t('app.name')), h('p', null, t('home.tagline'))),
      demo(signal),
    ),
    h(
      'main',
      { class: 'stack' },
      circles,
      yours,
      h(
        'div',
        { class: 'ways' },
        // Below a list of tables, the code box stays on a phone's first screen only if it comes next.
        yours.hidden ? [friends, invited] : [invited, friends],
        botsTile(() => name.submit(playBots)),
        tile('learn', h('small', null, t('home.learn.about')), () => name.submit(learn)),
      ),
      tile('circle', h('small', null, t('home.circle.about')), newCircle),
      publicTables(signal),
    ),
    h('footer', { class: 'panel' }, button('rules', [icon(ICONS.rules), t('home.rules')], showRules), preferences()),
  );
}

/**
 * @param {'bots' | 'learn' | 'circle'} kind
 * @param {HTMLElement} about
 * @param {() => unknown} onclick
 */
const tile = (kind, about, onclick) =>
  button(kind, [icon(ICONS[kind]), h('span', null, h('b', null, t(`home.${kind}`)), about)], onclick, 'tile');

/**
 * It says what game it starts, and has a button beside it to change that.
 * @param {() => Promise<unknown>} start
 */
function botsTile(start) {
  const about = h('small');
  const changed = () => (about.textContent = describePractice(chosenPractice()));
  const open = () => whenLoaded(import('./practice-dialog.js'), (part) => part.openPracticeDialog({ changed, start }));
  const change = button('practice', t('seat.change'), open, 'tile');
  change.setAttribute('aria-label', t('home.bots.change'));
  changed();
  return h('div', { class: 'tile-pair' }, tile('bots', about, start), change);
}

function joinByCode() {
  const field = textField(t('home.code'), {
    autocomplete: 'off',
    autocapitalize: 'characters',
    autocorrect: 'off',
    spellcheck: 'false',
  });
  const join = async (/** @type {string} */ text) => {
    const circle = text.match(/\/c\/\w+(#pass=[\w-]+)?/);
    if (circle) return navigate(circle[0]);
    const { code, token } = parseInvitation(text);
    if (!isCode(code)) return field.complain(t('home.code.malformed'));
    await api(`tables/${code}`);
    navigate(`/t/${code}`, { token });
  };
  field.input.after(h('button', { class: 'button' }, t('home.join')));
  return h(
    'section',
    { class: 'panel invited', 'aria-label': t('home.invited') },
    h('h2', null, t('home.invited')),
    form(() => field.submit(join), field.element),
  );
}
