import { closeDialogs } from '../../lib/dialog.js';
import { h } from '../../lib/dom.js';
import { showError } from '../../lib/errors.js';
import { ruleSentence } from '../../lib/house.js';
import { hasText, needTexts, t } from '../../lib/i18n.js';
import { allSeats } from '../../lib/players.js';
import { needStyles } from '../../lib/styles.js';
import { button, choices, fold, note } from '../../lib/widgets.js';
import { getConfig } from '../../net/api.js';
import { mayArrange } from '../../net/room/roles.js';
import { liveDialog } from '../../ui/live-dialog.js';
import { playsSeveralColours } from '../../ui/seated-people.js';
import { chooseRules } from './choose-rules.js';

needStyles(import.meta.url, 'rules-dialog.css');
needTexts('lobby');

/**
 * Lets the host choose each house rule. The server says which rules there are.
 * @param {import('../../net/room/room.js').Room} room
 */
export async function openRules(room) {
  const config = await getConfig().catch(showError);
  if (!config) return;
  let saving = Promise.resolve();

  /**
   * `configure` replaces all rules, so a change waits until the one before it is in the view.
   * @param {string} key
   * @param {unknown} value
   */
  const change = (key, value) =>
    (saving = saving.then(() => chooseRules(room, { ...room.view.table.rules, [key]: value })));

  liveDialog(
    room,
    t('rules.house'),
    ({ table }) => {
      if (!mayArrange(room.view)) return undefined;
      const chosen = /** @type {Record<string, unknown>} */ (table.rules);
      /** @type {Record<string, unknown[]>} */
      const allowed = { teams: table.team_choices, ...config.rule_values };
      const anyTwoColours = allSeats(table).some((seat) => playsSeveralColours(table, seat));
      const rule = (/** @type {[string, unknown[]]} */ [key, values]) => {
        const [title, value] = [t(`rule.${key}`), chosen[key] ?? values[0]];
        const label = (/** @type {unknown} */ each) => ruleSentence(key, each, table.size);
        const mark = value !== values[0] && h('em', null, t('lobby.house_rule'));
        return fold(
          `rule-${key}`,
          h('span', null, title, ' ', mark, ' ', h('small', null, label(value))),
          choices({ key, title, values, value, label, choose: (each) => change(key, each), look: 'list' }),
          key === 'teams' && anyTwoColours && note(t('lobby.teams.two_colours')),
        );
      };
      const rules = Object.entries(allowed).filter(([key]) => hasText(`rule.${key}`));
      return [note(t('lobby.first_standard')), h('div', { class: 'rule-list' }, rules.map(rule))];
    },
    button('done', t('common.done'), closeDialogs, 'primary'),
  );
}
