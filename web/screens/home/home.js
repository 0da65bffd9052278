/** The front page. */

import { learn } from '../../features/new-table/bot-game.js';
import { newTable } from '../../features/new-table/new-table.js';
import { publicTables } from '../../features/table-lists/public-tables.js';
import { yourTables } from '../../features/table-lists/your-tables.js';
import { tvPanel } from '../../features/tv/panel.js';
import { h } from '../../lib/dom.js';
import { restoreDraft } from '../../lib/drafts.js';
import { showError } from '../../lib/errors.js';
import { needTexts, t } from '../../lib/i18n.js';
import { loaded, whenLoaded } from '../../lib/loading.js';
import { navigate } from '../../lib/navigation.js';
import { needStyles } from '../../lib/styles.js';
import { button, icon } from '../../lib/widgets.js';
import { allowsPublicPlay, api, getConfig } from '../../net/api.js';
import { isCode, parseInvitation } from '../../net/invitation.js';
import { savedMemberships, savedSeats } from '../../net/seats.js';
import { boardPicture } from '../../ui/board-picture.js';
import { form, nameField, textField } from '../../ui/form.js';
import { preferences } from '../../ui/preferences.js';
import { botsTile, playNowTile, tile } from './tiles.js';

needStyles(import.meta.url, 'home.css');
needTexts('home');

/** How long the page waits for the server, so that its answers needn't move anything later. */
const WAIT_MS = 1500;
const RULES_ICON = 'M12 6Q8 3 3 5v14q5-2 9 1 4-3 9-1V5q-5-2-9 1v14';

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export async function showHome(root, signal) {
  const late = new Promise((resolve) => setTimeout(resolve, WAIT_MS));
  const allowed = allowsPublicPlay();
  const [{ element: yours, answered }] = await Promise.all([yourTables(late, signal), Promise.race([allowed, late])]);
  const circles = await yourCircles(answered);
  const name = nameField();
  restoreDraft(name.input, 'name');
  const newCircle = () => whenLoaded(import('../../features/circle/new-circle.js'), (part) => part.openNewCircle());
  const showRules = () =>
    whenLoaded(import('../../game/words/rules-card.js'), (card) =>
      getConfig().then(({ powers }) => card.openRulesCard({ rules: {}, size: 4, powers }), showError),
    );
  const [friends, invited, now] = [newTable(name), joinByCode(), playNowTile(name)];
  root.className = 'page home';
  root.append(
    h(
      'header',
      { class: 'hero' },
      boardPicture(4, [{ colour: 'red' }, { colour: 'blue' }, { colour: 'yellow' }, { colour: 'green' }]),
      h('div', null, h('h1', null, t('app.name')), h('p', null, t('home.tagline'))),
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
        now,
        botsTile(name),
        tile('learn', t('home.learn'), t('home.learn.about'), () => name.submit(learn)),
        tile('circle', t('home.circle'), t('home.circle.about'), newCircle),
      ),
      tvPanel(signal),
    ),
    h('footer', { class: 'panel' }, button('rules', [icon(RULES_ICON), t('home.rules')], showRules), preferences()),
  );
  allowed.then((yes) => (yes ? root.querySelector('main')?.append(publicTables(signal)) : now.remove()));
  // A table's late answer may be the first to say that its group has been kept.
  if (!circles) answered.then(() => yourCircles(answered)).then((found) => found && yours.before(found));
}

/** @param {Promise<unknown>} tablesAnswered */
const yourCircles = async (tablesAnswered) =>
  (savedMemberships().length > 0 || savedSeats().some(({ circle }) => circle)) &&
  (await loaded(import('../../features/circle/your-circles.js'))).yourCircles(tablesAnswered);

function joinByCode() {
  const field = textField(t('home.code'), {
    autocomplete: 'off',
    autocapitalize: 'characters',
    autocorrect: 'off',
    spellcheck: 'false',
  });
  restoreDraft(field.input, 'code');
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
