import { openDialog } from '../../lib/dialog.js';
import { h, redraw } from '../../lib/dom.js';
import { showError } from '../../lib/errors.js';
import { LEVELS, ruleSentence, SIZES } from '../../lib/house.js';
import { t } from '../../lib/i18n.js';
import { button, choices } from '../../lib/widgets.js';
import { getConfig } from '../../net/api.js';
import { botGameRules, chooseBotGame, chosenBotGame, RULE_SETS, ruleSetName } from './bot-game.js';

/**
 * Lets the player choose the level, size and rules of games against bots.
 * @param {{changed: () => void, start: () => Promise<unknown>}} on
 */
export async function openBotGameDialog({ changed, start }) {
  const config = await getConfig().catch(showError);
  if (!config) return;
  const box = h('div', { class: 'stack' });
  const hasHouseRules = Object.keys(botGameRules(config, 'house')).length > 0;

  /** @param {Partial<import('./bot-game.js').BotGame>} changes */
  const choose = (changes) => {
    chooseBotGame(changes);
    draw();
    changed();
  };
  const draw = () => {
    const { level, size, rules } = chosenBotGame();
    const differences = Object.entries(botGameRules(config, rules));
    redraw(
      box,
      choices({
        key: 'level',
        title: t('home.bots.level'),
        values: LEVELS,
        value: level,
        label: (each) => t(`level.${each}`),
        choose: (level) => choose({ level }),
      }),
      choices({
        key: 'size',
        title: t('home.bots.size'),
        values: SIZES,
        value: size,
        label: (count) => t('home.seats', { count }),
        choose: (size) => choose({ size }),
      }),
      choices({
        key: 'rules',
        title: t('lobby.preset'),
        values: RULE_SETS.filter((each) => each !== 'house' || hasHouseRules),
        value: rules,
        label: ruleSetName,
        choose: (rules) => choose({ rules }),
      }),
      differences.length > 0 &&
        h(
          'ul',
          { class: 'sentences' },
          differences.map(([key, value]) => h('li', null, ruleSentence(key, value, size))),
        ),
    );
  };

  draw();
  // A failure is shown at the name field, behind this dialog.
  const play = () => start().then(dialog.close);
  const dialog = openDialog({
    title: t('home.bots'),
    content: [box, button('play', t('lobby.start'), play, 'primary large')],
  });
}
