/** How the circle's new tables are set up: teams, seats, house rules and the call's link. */

import { h } from '../../../lib/dom.js';
import { showError } from '../../../lib/errors.js';
import { resizeRules, ruleSentence, SIZES } from '../../../lib/house.js';
import { hasText, needTexts, t } from '../../../lib/i18n.js';
import { button, choices, note } from '../../../lib/widgets.js';
import { getConfig } from '../../../net/api.js';
import { askForText, circleDialog, list, PAIRINGS } from '../parts/parts.js';

/** @import { CircleChanges, CircleSettings, Config } from '../../../protocol.js' */
/** @import { Circle } from '../../../net/circle/circle.js' */

needTexts('lobby');
/** @typedef {(change: (settings: CircleSettings) => CircleChanges) => Promise<unknown>} Configure */

/** @param {Circle} circle */
export async function openUsualGame(circle) {
  const config = await getConfig().catch(showError);
  if (!config) return;
  /** @type {Promise<unknown>} */
  let saving = Promise.resolve();
  /** @type {Configure} The rules are replaced whole, so each change waits for the one before it. */
  const configure = (change) =>
    (saving = saving.then(() => circle.attempt({ type: 'configure', ...change(circle.page.settings) })));

  const changeCall = () =>
    askForText(
      {
        title: t('call.join'),
        label: t('settings.call'),
        value: circle.page.settings.call_link,
        about: note(t('settings.call.about')),
      },
      (call_link) => circle.act({ type: 'configure', call_link }),
    );

  circleDialog(circle, t('circle.more.rules'), () => {
    const { teams, seats, rules } = circle.page.settings;
    const differences = Object.entries(rules).map(([key, value]) => ruleSentence(key, value, seats));
    return [
      note(t('circle.usual.about')),
      choices({
        key: 'pairing',
        title: t('circle.teams'),
        values: PAIRINGS,
        value: teams,
        label: (each) => t(`circle.teams.${each}`),
        choose: (teams) => configure(() => ({ teams })),
        look: 'list',
      }),
      choices({
        key: 'seats',
        title: t('circle.usual.seats'),
        values: /** @type {CircleSettings['seats'][]} */ (SIZES),
        value: seats,
        label: String,
        choose: (seats) =>
          configure((was) => ({ seats, rules: resizeRules(was.rules, was.seats, seats, config.team_choices) })),
      }),
      h('h3', null, t('rules.house')),
      differences.length > 0 ? list(differences, 'sentences') : h('p', null, t('circle.usual.standard')),
      button('each-rule', t('lobby.each_rule'), () => openRules(circle, config, configure)),
      button('call', t('settings.call'), changeCall),
    ];
  });
}

/**
 * @param {Circle} circle
 * @param {Config} config
 * @param {Configure} configure
 */
const openRules = (circle, config, configure) =>
  circleDialog(circle, t('rules.house'), () => {
    const { seats, rules } = circle.page.settings;
    const chosen = /** @type {Record<string, unknown>} */ (rules);
    /** @type {[string, unknown[]][]} */
    const allowed = Object.entries({ teams: config.team_choices[seats], ...config.rule_values });
    return allowed
      .filter(([key]) => hasText(`rule.${key}`))
      .map(([key, values]) =>
        choices({
          key,
          title: t(`rule.${key}`),
          values,
          value: chosen[key] ?? values[0],
          label: (value) => ruleSentence(key, value, seats),
          choose: (value) => configure((was) => ({ rules: { ...was.rules, [key]: value } })),
          look: 'list',
        }),
      );
  });
