/** A club night for the whole room: every table's progress, the next pairings and the standings, on one screen. */

import { h, redraw } from '../../../lib/dom.js';
import { t } from '../../../lib/i18n.js';
import { keepAwake } from '../../../lib/keep-awake.js';
import { navigate } from '../../../lib/navigation.js';
import { button, list, nameText, note, panel, row } from '../../../lib/widgets.js';
import { nameList } from '../parts/parts.js';
import { Night } from './night.js';
import { bracketView, headline, roundView, standingsColumns, winnersView } from './views.js';
import { teamNames } from './words.js';

/** @import { NightPage, Round } from '../../../protocol.js' */
/** @import { NameOf } from './words.js' */

/** In pixels: the text shrinks from the first towards the second until everything is in sight. */
const [LARGEST_TEXT, SMALLEST_TEXT] = [34, 13];

/**
 * @param {HTMLElement} main
 * @param {import('../../../net/circle/circle.js').Circle} circle
 */
export function showWall(main, circle) {
  const night = new Night(circle, true);
  const wall = h('div', { class: 'wall' });
  main.append(wall, row(button('back', t('circle.back'), () => navigate(`/c/${circle.code}`), 'quiet')));
  keepAwake(main, circle.signal);

  /** Nobody scrolls a wall. A phone is too narrow for it, and scrolls as usual. */
  function fit() {
    wall.style.fontSize = '';
    for (let size = LARGEST_TEXT; size >= SMALLEST_TEXT && innerWidth > innerHeight; size--) {
      wall.style.fontSize = `${size}px`;
      if (wall.getBoundingClientRect().bottom + scrollY <= innerHeight && wall.scrollWidth <= wall.clientWidth) return;
    }
  }
  night.watch(() => {
    const { page, next } = night;
    redraw(
      wall,
      !circle.online && h('p', { class: 'panel' }, t('circle.offline')),
      page ? parts(page, next, circle.nameOf) : panel(t('club.title'), note(t('reason.no_night'))),
    );
    fit();
  });
  addEventListener('resize', fit, { signal: circle.signal });
}

/**
 * @param {NightPage} night
 * @param {Round | undefined} next
 * @param {NameOf} nameOf
 */
function parts(night, next, nameOf) {
  const round = night.rounds.at(-1);
  const hasBracket = night.bracket.length > 0;
  // Stages that are over would only take room.
  const bracket = night.bracket.filter(
    (stage) => stage.length === 1 || stage.some(({ winner }) => winner === undefined),
  );
  const tables = round && !(hasBracket && round.is_over) && roundView(round, nameOf);
  return [
    winnersView(night, nameOf),
    h(
      'div',
      { class: 'stack wall-tables' },
      panel(
        headline(night),
        round ? tables : list(night.present.map(nameOf).map(nameText), 'chips'),
        round && bracketView({ ...night, bracket: bracket.slice(tables && bracket.length > 2 ? 1 : 0) }, nameOf),
      ),
      next &&
        !night.is_complete &&
        panel(t('club.next', { number: next.round }), nextPairings(next, nameOf), note(t('club.next.about'))),
    ),
    round && !hasBracket && panel(t('circle.view.standings'), standingsColumns(night)),
  ];
}

/**
 * @param {Round} round
 * @param {NameOf} nameOf
 */
function nextPairings({ tables, byes }, nameOf) {
  const lines = tables.map((table) => {
    const [one, other] = [0, 1].map((team) => nameList(teamNames(table, team, nameOf)));
    return [h('b', null, table.number), ' ', one, h('i', null, ` ${t('club.versus')} `), other];
  });
  const resting = byes.length > 0 ? [[h('b', null, t('club.byes')), ' ', nameList(byes.map(nameOf))]] : [];
  return list([...lines, ...resting], 'wall-next');
}
