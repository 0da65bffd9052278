import { h, redraw } from '../../lib/dom.js';
import { LEVELS, SIZES } from '../../lib/house.js';
import { t } from '../../lib/i18n.js';
import { differences } from '../../lib/sheet/differences.js';
import { choices, fold, list } from '../../lib/widgets.js';
import { form, nameField } from '../../ui/form.js';
import {
  botGameRules,
  chooseBotGame,
  chosenBotGame,
  describeBotGame,
  playBots,
  RULE_SETS,
  ruleSetName,
} from './bot-game.js';

/**
 * Starts a game against bots. Their level, the size and the rules are one level down.
 * @param {import('../../protocol.js').Config} config
 */
export function botGameForm(config) {
  const name = nameField();
  const [box, chosen] = [h('div', { class: 'stack' }), new Text()];
  const hasHouseRules = Object.keys(botGameRules(config, 'house')).length > 0;

  /** @param {Partial<import('./bot-game.js').BotGame>} changes */
  const choose = (changes) => {
    chooseBotGame(changes);
    draw();
  };
  const draw = () => {
    const { level, size, rules } = chosenBotGame();
    // The front page keeps the standard words, so it doesn't name others.
    const sentences = differences({
      rules: { ...botGameRules(config, rules), words: undefined, pieces: undefined },
      size,
    });
    chosen.data = describeBotGame(chosenBotGame());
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
      sentences.length > 0 && list(sentences, 'sentences'),
    );
  };

  draw();
  const start = h('button', { class: 'button primary large' }, t('home.bots'));
  const options = fold('bot-game', [h('span', { class: 'visually-hidden' }, t('home.bots.change')), chosen], box);
  return form(() => name.submit(playBots), name.element, start, options);
}
