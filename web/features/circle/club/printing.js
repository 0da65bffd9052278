/** A round's pairings and the standings, on paper. */

import { dayText } from '../../../lib/dates.js';
import { h } from '../../../lib/dom.js';
import { t } from '../../../lib/i18n.js';
import { printPage } from '../../../lib/print.js';
import { nameText } from '../../../lib/widgets.js';
import { bracketView, roundView, standingsColumns, winnersView } from './views.js';

/**
 * Between rounds it has the coming pairings, so that they can be pinned up before the clock starts.
 * @param {import('./night.js').Night} night
 */
export function printNight({ circle: { page, nameOf }, page: night, next }) {
  if (!night) return;
  const round = (!night.is_complete && next) || night.rounds.at(-1);
  printPage(
    h(
      'article',
      { class: 'printed printed-night' },
      h('h1', null, nameText(page.title), ' · ', dayText(night.status === 'open' ? night.time : night.opened_at)),
      winnersView(night, nameOf),
      round && [h('h2', null, t('club.round', { number: round.round })), roundView(round, nameOf)],
      bracketView(night, nameOf),
      night.standings.some(({ played }) => played > 0) &&
        h('section', null, h('h2', null, t('circle.view.standings')), standingsColumns(night)),
    ),
  );
}
