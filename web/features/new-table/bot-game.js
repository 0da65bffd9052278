/** Games against bots: how this browser likes them, and starting one. */

import { LEVELS, SIZES, usualLevel, usualRules } from '../../lib/house.js';
import { t } from '../../lib/i18n.js';
import { load, save } from '../../lib/storage.js';
import { getConfig } from '../../net/api.js';
import { usualName } from '../../ui/form.js';
import { openTable } from './new-table.js';

/** @import { Config, Level, Sheet } from '../../protocol.js' */

/** @typedef {{level: Level, size: number, rules: (typeof RULE_SETS)[number]}} BotGame */

/** The server's presets, and the rules last chosen for a table of friends. */
export const RULE_SETS = /** @type {const} */ (['standard', 'quick', 'ranked', 'house']);

/** @returns {BotGame} */
export function chosenBotGame() {
  const saved = load('practice', /** @type {Partial<BotGame>} */ ({}));
  return {
    level: LEVELS.find((level) => level === saved.level) ?? usualLevel(),
    size: SIZES.find((size) => size === saved.size) ?? SIZES[0],
    rules: RULE_SETS.find((rules) => rules === saved.rules) ?? 'standard',
  };
}

/** @param {Partial<BotGame>} changes */
export const chooseBotGame = (changes) => save('practice', { ...chosenBotGame(), ...changes });

/** @param {BotGame['rules']} rules */
export const ruleSetName = (rules) => (rules === 'house' ? t('home.bots.house') : t(`preset.${rules}`));

/** @param {BotGame} game */
export const describeBotGame = ({ level, size, rules }) =>
  [t(`level.${level}`), t('home.seats', { count: size }), ruleSetName(rules)].join(' · ');

/**
 * They never name a number of teams, so the player always has a partner.
 * @param {Config} config
 * @param {BotGame['rules']} rules
 * @returns {Sheet}
 */
export const botGameRules = (config, rules) =>
  rules === 'house' ? usualRules(config.team_choices) : config.presets[rules];

/** @param {string} name */
export async function playBots(name) {
  const { level, size, rules } = chosenBotGame();
  const wish = { name: name || t('home.guest'), seats: size, rules: botGameRules(await getConfig(), rules) };
  await openTable(wish, { botGame: 'bots', deal: true, level });
}

/** It asks nothing, so a name that the server won't take gives way to "Guest". */
export async function learn() {
  const { presets } = await getConfig();
  const open = (/** @type {string} */ name) =>
    openTable({ name, seats: SIZES[0], rules: presets.quick }, { botGame: 'learn', deal: true });
  await open(usualName().trim() || t('home.guest')).catch((error) =>
    error.reason?.startsWith('name_') ? open(t('home.guest')) : Promise.reject(error),
  );
}
