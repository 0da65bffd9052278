/** How the circle's new tables are set up: teams, seats, house rules and the call's link. */

import { h } from '../../../lib/dom.js';
import { showError } from '../../../lib/errors.js';
import { resizeRules, SIZES } from '../../../lib/house.js';
import { needTexts, t } from '../../../lib/i18n.js';
import { whenLoaded } from '../../../lib/loading.js';
import { adoptSheet } from '../../../lib/sheet/adopt.js';
import { differences } from '../../../lib/sheet/differences.js';
import { button, choices, list, note } from '../../../lib/widgets.js';
import { getConfig } from '../../../net/api.js';
import { askForText, circleDialog, PAIRINGS } from '../parts/parts.js';

/** @import { CircleChanges, CircleSettings } from '../../../protocol.js' */
/** @import { Circle } from '../../../net/circle/circle.js' */

needTexts('lobby');
/** @typedef {(change: (settings: CircleSettings) => CircleChanges) => Promise<unknown>} Configure */

/** @param {Circle} circle */
export async function openUsualGame(circle) {
  const config = await getConfig().catch(showError);
  if (!config) return;
  await adoptSheet(circle.page.settings.rules)?.catch(showError);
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

  const organises = () => circle.page.you.may?.includes('organise');
  const isLocked = () => circle.page.settings.rules_locked && !organises();
  const sheet = () => ({ rules: circle.page.settings.rules, size: circle.page.settings.seats });
  /** @type {import('../../../sheet/editor.js').Keeper} */
  const keeper = {
    now: () => ({ ...sheet(), teams: config.team_choices[sheet().size], isLocked: isLocked() }),
    keep: (rules) => configure(() => ({ rules })),
    watch: (onChange, until) => circle.watch(onChange, until),
  };
  const changeSheet = () =>
    whenLoaded(import('../../../sheet/editor.js'), (it) => it.openEditor(keeper).catch(showError));
  const showSheet = () =>
    whenLoaded(import('../../../sheet/hand-on.js'), (it) => it.openSheet(sheet()).catch(showError));

  circleDialog(circle, t('circle.more.rules'), () => {
    const { teams, seats, rules, rules_locked, largest_table = 8 } = circle.page.settings;
    void adoptSheet(rules);
    const sentences = differences(sheet());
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
      choices({
        key: 'largest',
        title: t('circle.usual.largest'),
        values: /** @type {CircleSettings['seats'][]} */ (SIZES).filter((size) => size >= seats),
        value: largest_table,
        label: String,
        choose: (largest_table) => configure(() => ({ largest_table })),
      }),
      h('h3', null, rules.name ?? t('rules.house')),
      sentences.length > 0 ? list(sentences, 'sentences') : h('p', null, t('circle.usual.standard')),
      isLocked() && note(t('reason.rules_locked')),
      button(
        'each-rule',
        t(isLocked() ? 'lobby.change_teams' : sentences.length > 0 ? 'lobby.change_sheet' : 'lobby.each_rule'),
        changeSheet,
      ),
      sentences.length > 0 && button('show-sheet', t('lobby.show_sheet'), showSheet),
      organises() &&
        choices({
          key: 'lock',
          title: t('circle.usual.lock'),
          values: [false, true],
          value: rules_locked,
          label: (each) => t(`circle.usual.lock.${each}`),
          choose: (rules_locked) => configure(() => ({ rules_locked })),
          look: 'list',
        }),
      button('call', t('settings.call'), changeCall),
    ];
  });
}
