/** One line on how this table's rules differ. Under it are all of them, and the host's ways to change them. */

import { h } from '../../lib/dom.js';
import { duration, needTexts, t } from '../../lib/i18n.js';
import { ICONS } from '../../lib/icons.js';
import { whenLoaded } from '../../lib/loading.js';
import { isSameSheet, isStandard, sheetWording } from '../../lib/sheet/adopt.js';
import { choices, fold, listItem, note } from '../../lib/widgets.js';
import { mayArrange } from '../../net/room/roles.js';
import { chooseRules } from './choose-rules.js';

/** @import { Config, TableView } from '../../protocol.js' */
/** @import { Room } from '../../net/room/room.js' */

needTexts('lobby');

const PRESETS = /** @type {const} */ (['standard', 'quick', 'ranked']);
const MOST_ON_TELEVISION = 2;
const PRINTER = 'M7 9V3h10v6M7 17H3V9h18v8h-4M7 14h10v7H7z';
const SLIDERS = 'M4 7h16M4 17h16M9 4v6M15 14v6';

/**
 * @param {Room} room
 * @param {Config} [config]
 */
export function houseRules(room, config) {
  const { table } = room.view;
  const hosting = mayArrange(room.view);
  const differences = sheetWording.current?.differences(table) ?? [];
  const isOwn = Boolean(config) && (!presetOf(table, config) || 'name' in table.rules);
  /** @param {'changeRules' | 'showRules'} how */
  const open = (how) => () => whenLoaded(import('./rules-dialog.js'), (it) => it[how](room));
  const rules = room.television && differences.length > 0 ? forTelevision(table) : gist(table, differences, config);
  const line = [rules, table.turn_seconds > 0 && timerText(table)].filter(Boolean).join(' ');
  const isFirstSight = !document.querySelector('[data-key=lobby-rules]');
  const element = fold(
    'lobby-rules',
    h('span', null, t('lobby.rules'), ' ', h('small', { 'aria-live': 'polite' }, line)),
    // One tap on a preset would wipe out a sheet of their own.
    hosting && config && !isOwn && !table.rules_locked && presetChoice(room, config),
    differences.length > (table.rules.name ? 0 : 1) &&
      h(
        'ul',
        { class: 'sentences', 'aria-label': t('lobby.differs') },
        differences.map((sentence) => h('li', null, sentence)),
      ),
    note(settingsSummary(table, config)),
    h(
      'div',
      { class: 'items' },
      hosting &&
        listItem(
          'rules-each',
          ICONS.rules,
          t(table.rules_locked ? 'lobby.change_teams' : isOwn ? 'lobby.change_sheet' : 'lobby.each_rule'),
          open('changeRules'),
        ),
      !isStandard(table.rules) && listItem('rules-show', PRINTER, t('lobby.show_sheet'), open('showRules')),
      hosting && listItem('settings', SLIDERS, t('menu.settings'), room.open.settings),
    ),
  );
  // A group's own sheet would trip a newcomer up, so it is shown unasked.
  element.open ||=
    isFirstSight && !hosting && !room.television && ['name', 'cards', 'words'].some((key) => key in table.rules);
  return element;
}

/** @param {TableView} table @param {string[]} differences @param {Config} [config] */
function gist(table, [first, ...others], config) {
  const { name } = table.rules;
  if (name)
    return [t('lobby.sheet', { name }), first && t('lobby.rules_differ', { count: others.length + 1 })].join(' ');
  if (!first) return isStandard(table.rules) ? t('lobby.standard') : '';
  if (!table.rules.teams && config && presetOf(table, config) === 'quick') return t('lobby.quick');
  return others.length > 0 ? `${first} ${t('lobby.more_rules', { count: others.length })}` : first;
}

/** Nobody can open the list on a television, which has room for a few sentences. @param {TableView} table */
function forTelevision({ rules, size }) {
  const all = sheetWording.current?.differences({ rules, size }) ?? [];
  const count = all.length - MOST_ON_TELEVISION;
  const sentences = count > 1 ? [...all.slice(0, MOST_ON_TELEVISION), t('lobby.more_rules', { count })] : all;
  return [rules.name && t('lobby.sheet', { name: rules.name }), ...sentences].filter(Boolean).join(' ');
}

/** @param {TableView} table */
const timerText = (table) => t('lobby.timer', { duration: duration(table.turn_seconds) });

/** The line above them has the timer, if there is one. @param {TableView} table @param {Config} [config] */
const settingsSummary = (table, config) =>
  [
    t(table.hints ? 'lobby.hints' : 'lobby.no_hints'),
    table.turn_seconds === 0 && t('lobby.no_timer'),
    t(table.public && config?.public_play !== false ? 'settings.public' : 'settings.private'),
    table.closed && t('settings.closed'),
    !table.take_backs && t('reason.take_backs_off'),
  ]
    .filter(Boolean)
    .join(' ');

/** Teams are a rule on the wire, but no part of a preset. @param {TableView} table @param {Config} [config] */
const presetOf = (table, config) => config && PRESETS.find((name) => isSameSheet(config.presets[name], table.rules));

/** @param {Room} room @param {Config} config */
const presetChoice = (room, config) =>
  choices({
    key: 'preset',
    title: t('lobby.preset'),
    values: PRESETS,
    value: presetOf(room.view.table, config),
    label: (name) => t(`preset.${name}`),
    choose: (name) => chooseRules(room, { ...config.presets[name], teams: room.view.table.rules.teams }),
  });
