/** The lobby's summary of the rules and settings, and the host's ways to change them. */

import { h } from '../../lib/dom.js';
import { ruleSentence } from '../../lib/house.js';
import { duration, needTexts, t } from '../../lib/i18n.js';
import { whenLoaded } from '../../lib/loading.js';
import { button, choices, note, row } from '../../lib/widgets.js';
import { mayArrange } from '../../net/room/roles.js';
import { chooseRules } from './choose-rules.js';

/** @import { Config, Rules, TableView } from '../../protocol.js' */
/** @import { Room } from '../../net/room/room.js' */

needTexts('lobby');

const PRESETS = /** @type {const} */ (['standard', 'quick', 'ranked']);

/**
 * @param {Room} room
 * @param {Config} [config]
 */
export function houseRules(room, config) {
  const { table } = room.view;
  const hosting = mayArrange(room.view);
  const differences = Object.entries(table.rules).map(([key, value]) =>
    h('li', null, ruleSentence(key, value, table.size)),
  );
  return [
    hosting && config && presetChoice(room, config),
    h(
      'div',
      { 'aria-live': 'polite' },
      differences.length > 0
        ? [h('p', null, t('lobby.differs')), h('ul', { class: 'sentences' }, differences)]
        : t('lobby.standard'),
    ),
    note(settingsSummary(table, config)),
    hosting &&
      row(
        button('rules-each', t('lobby.each_rule'), () =>
          whenLoaded(import('./rules-dialog.js'), ({ openRules }) => openRules(room)),
        ),
        button('settings', t('menu.settings'), room.open.settings),
      ),
  ];
}

/** @param {TableView} table @param {Config} [config] */
const settingsSummary = (table, config) =>
  [
    t(table.hints ? 'lobby.hints' : 'lobby.no_hints'),
    table.turn_seconds > 0 ? t('lobby.timer', { duration: duration(table.turn_seconds) }) : t('lobby.no_timer'),
    t(table.public && config?.public_play !== false ? 'settings.public' : 'settings.private'),
    table.closed && t('settings.closed'),
    !table.take_backs && t('reason.take_backs_off'),
  ]
    .filter(Boolean)
    .join(' ');

/**
 * Teams are a house rule on the wire, but no part of a preset.
 * @param {Room} room
 * @param {Config} config
 */
function presetChoice(room, { presets }) {
  const withTeams = (/** @type {Rules} */ rules) => ({ ...rules, teams: room.view.table.rules.teams });
  const spelled = (/** @type {Rules} */ rules) => String(Object.entries(withTeams(rules)).sort());
  return choices({
    key: 'preset',
    title: t('lobby.preset'),
    values: PRESETS,
    value: PRESETS.find((name) => spelled(presets[name]) === spelled(room.view.table.rules)),
    label: (name) => t(`preset.${name}`),
    choose: (name) => chooseRules(room, withTeams(presets[name])),
  });
}
