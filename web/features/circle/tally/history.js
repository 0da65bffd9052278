/** The circle's games, the newest first. */

import { dayText } from '../../../lib/dates.js';
import { confirmed } from '../../../lib/dialog.js';
import { h } from '../../../lib/dom.js';
import { endingText } from '../../../lib/ending.js';
import { needTexts, t } from '../../../lib/i18n.js';
import { button, list, note, row, withNames } from '../../../lib/widgets.js';
import { nameList } from '../parts/parts.js';

/** @import { GameList, PastGame, PastPlayer } from '../../../protocol.js' */
/** @import { Circle } from '../../../net/circle/circle.js' */

needTexts('result');

/**
 * @param {Circle} circle
 * @param {import('./tally.js').Selection} selection
 */
export async function history(circle, { pages, showMore }) {
  /** @type {GameList} */
  let { games, next } = await circle.api('/games');
  for (let page = 1; page < pages && next !== undefined; page++) {
    /** @type {GameList} */
    const older = await circle.api(`/games?before=${next}`);
    [games, next] = [[...games, ...older.games], older.next];
  }
  if (games.length === 0) return [note(t('circle.no_games'))];
  return [
    list(games.map((game) => gameLine(circle, game))),
    next !== undefined && button('more', t('home.more'), showMore),
  ];
}

/** @param {PastPlayer} player */
function playerName({ name, kind, member }) {
  if (!name) return t('circle.erased');
  if (kind === 'bot') return t('circle.history.bot', { name });
  return member === undefined ? t('circle.history.guest', { name }) : name;
}

/** @param {PastGame} game one that nobody won */
function earlyEnd({ ended }) {
  if (!ended) return t('circle.history.early');
  const who = endingText({ by: playerName(ended.by), without: ended.without.map(playerName) });
  return [who, '. ', t('circle.history.uncounted')];
}

/**
 * @param {Circle} circle
 * @param {PastGame} game
 */
function gameLine(circle, game) {
  const { number, at, teams, winner, struck, replay, entered_by, on_time } = game;
  const lines = teams.map((players, team) => {
    const names = nameList(players.map(playerName));
    return team === winner ? h('p', null, h('b', null, t('circle.history.won'), ' ', names)) : h('p', null, names);
  });
  if (winner !== undefined) lines.unshift(...lines.splice(winner, 1));
  const strike = struck ? 'unstrike' : 'strike';
  return [
    h('h3', null, dayText(at), h('small', null, t('records.game', { number }))),
    h('div', { class: struck && 'struck' }, lines),
    winner === undefined && note(earlyEnd(game)),
    entered_by && note(withNames('circle.history.by_hand', { name: playerName(entered_by) })),
    on_time && note(t('circle.history.on_time')),
    struck && note(t('circle.history.struck')),
    row(
      replay && button(`replay-${number}`, t('records.replay'), () => circle.open?.replay(replay, number)),
      circle.may('organise') &&
        winner !== undefined &&
        button(`${strike}-${number}`, t(`circle.${strike}`), () => confirmStrike(circle, game)),
    ),
  ];
}

/**
 * @param {Circle} circle
 * @param {PastGame} game
 */
async function confirmStrike(circle, { number, at, struck }) {
  const key = struck ? 'unstrike' : 'strike';
  const text = t(`circle.${key}.about`, { number, day: dayText(at) });
  if (await confirmed({ title: t(`circle.${key}`), text, yes: t(`circle.${key}`) }))
    await circle.attempt({ type: 'strike', game: number, on: !struck });
}
