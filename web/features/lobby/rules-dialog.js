import { closeDialogs } from '../../lib/dialog.js';
import { showError } from '../../lib/errors.js';
import { ruleSentence } from '../../lib/house.js';
import { hasText, needTexts, t } from '../../lib/i18n.js';
import { button, choices, note } from '../../lib/widgets.js';
import { getConfig } from '../../net/api.js';
import { mayArrange } from '../../net/room/roles.js';
import { liveDialog } from '../../ui/live-dialog.js';
import { chooseRules } from './choose-rules.js';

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
      const rule = (/** @type {[string, unknown[]]} */ [key, values]) =>
        hasText(`rule.${key}`) &&
        choices({
          key,
          title: t(`rule.${key}`),
          values,
          value: chosen[key] ?? values[0],
          label: (value) => ruleSentence(key, value, table.size),
          choose: (value) => change(key, value),
          look: 'list',
        });
      return [note(t('lobby.first_standard')), Object.entries(allowed).map(rule)];
    },
    button('done', t('common.done'), closeDialogs, 'primary'),
  );
}
