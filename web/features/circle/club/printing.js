/** A round's pairings and the standings, on paper. */

import { dayText } from '../../../lib/dates.js';
import { h } from '../../../lib/dom.js';
import { t } from '../../../lib/i18n.js';
import { printPage } from '../../../lib/print.js';
import { nameText } from '../../../lib/widgets.js';
import { bracketView, roundView, standingsView, winnersView } from './views.js';

/**
 * @param {import('../../../net/circle/circle.js').Circle} circle
 * @param {import('../../../protocol.js').NightPage} night
 */
export function printNight({ page, nameOf }, night) {
  const round = night.rounds.at(-1);
  printPage(
    h(
      'article',
      { class: 'printed printed-night' },
      h('h1', null, nameText(page.title), ' · ', dayText(night.status === 'open' ? night.time : night.opened_at)),
      winnersView(night, nameOf),
      round && [h('h2', null, t('club.round', { number: round.round })), roundView(round, nameOf)],
      bracketView(night, nameOf),
      night.standings.some(({ played }) => played > 0) &&
        h('section', null, h('h2', null, t('circle.view.standings')), standingsView(night)),
    ),
  );
}
