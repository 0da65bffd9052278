/** Each season's standings and champions, and the ladder. */

import { h } from '../../../lib/dom.js';
import { t } from '../../../lib/i18n.js';
import { fold, list, nameText, note } from '../../../lib/widgets.js';
import { nameList, seasonDates } from '../parts/parts.js';
import { ranking } from './standings.js';

/** @import { Ladder, SeasonList, SeasonStandings } from '../../../protocol.js' */
/** @import { Circle } from '../../../net/circle/circle.js' */

/**
 * The latest season in full, and the earlier ones by their champions.
 * @param {Circle} circle
 * @param {import('./tally.js').Selection} selection
 */
export async function seasons(circle, selection) {
  /** @type {SeasonList} */
  const { seasons } = await circle.api('/seasons');
  /** @type {(season: SeasonStandings, i: number) => HTMLElement} */
  const section = ({ id, name, from, to, standings, champions }, i) => {
    const scores = standings.map(({ name, played, won }) => ({ who: nameText(name), played, won }));
    const table = scores.length > 0 ? ranking(scores, selection) : [note(t('circle.count.none'))];
    const title = t('circle.season.champions', { count: champions.length });
    return h(
      'section',
      { class: 'stack season' },
      h('div', null, h('h3', null, nameText(name)), seasonDates({ from, to })),
      champions.length > 0 &&
        h('p', { class: 'callout' }, h('b', null, title, ' '), nameList(champions.map(circle.nameOf))),
      i === 0 ? table : fold(`season-${id}`, t('circle.view.standings'), table),
    );
  };
  return seasons.map(section);
}

/** @param {Circle} circle */
export async function ladder(circle) {
  /** @type {Ladder} */
  const { ratings } = await circle.api('/ladder');
  const lines = ratings.map(({ name, rating, played, provisional }) => {
    const place = ratings.findIndex((other) => other.rating === rating && other.provisional === provisional) + 1;
    const about = t(provisional ? 'circle.ladder.few' : 'circle.ladder.rating', { rating, count: played });
    return h(
      'div',
      { class: 'score-line' },
      h('span', { class: place === 1 && !provisional ? 'place first' : 'place' }, !provisional && place),
      h('span', null, h('b', null, nameText(name)), ' ', h('small', null, about)),
    );
  });
  return [lines.length > 0 && list(lines, 'ranking'), note(t('circle.ladder.about'))];
}
