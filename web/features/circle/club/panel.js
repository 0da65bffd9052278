/** A club night on the circle's page: its rounds and standings, and for whoever runs it the buttons to do so. */

import { h, redraw } from '../../../lib/dom.js';
import { t } from '../../../lib/i18n.js';
import { navigate } from '../../../lib/navigation.js';
import { button, fold, note, panel, row } from '../../../lib/widgets.js';
import { post } from '../../../net/api.js';
import { askingButton } from '../parts/parts.js';
import { Night } from './night.js';
import { ownPartOf } from './own-part.js';
import { printNight } from './printing.js';
import { keepFocus, openCheckIn, openOptions, openPairs } from './setup.js';
import { openResult, openTable } from './table-tools.js';
import { bracketView, headline, roundView, standingsView, winnersView } from './views.js';

/** @import { NightPage, Round, RoundTable } from '../../../protocol.js' */
/** @import { Circle } from '../../../net/circle/circle.js' */

/**
 * @param {HTMLElement} box
 * @param {Circle} circle
 * @param {() => void} onChange
 * @returns {() => import('../../../lib/dom.js').Child} draws the part of the people at this device
 */
export function showClubNight(box, circle, onChange) {
  const night = new Night(circle, false);
  night.watch(() => {
    const { page, knockout } = night;
    const hadFocus = box.contains(document.activeElement);
    const waiting = knockout && [
      note(t('club.status.adjourned')),
      fold('waiting-bracket', t('club.bracket'), bracketView(knockout, circle.nameOf)),
    ];
    redraw(
      box,
      page && panel(t('club.title'), ...content(night, page)),
      knockout && panel(t('club.knockout'), waiting, circle.may('organise') && resumeButton(night)),
    );
    if (hadFocus) keepFocus();
    onChange();
  });
  return () => ownPartOf(night);
}

/**
 * @param {Night} night
 * @param {NightPage} page
 */
function content(night, page) {
  const { circle, next } = night;
  const { nameOf } = circle;
  const [latest, ...earlier] = [...page.rounds].reverse();
  const view = (/** @type {Round} */ round) =>
    roundView(round, nameOf, (table) => tableButtons(night, round.round, table));
  const organises = circle.may('organise') && page.status === 'open';
  return [
    winnersView(page, nameOf),
    h(
      'div',
      null,
      h('p', { class: 'night club-headline', role: 'status', tabindex: -1 }, headline(page)),
      note(t(`club.format.${page.format}.name`)),
    ),
    page.is_complete && page.format === 'pairs' && page.status === 'open' && note(t('club.all_met')),
    leading(night, page),
    page.may_check_in &&
      row(
        button('check-people-in', t('club.check_people_in'), () => openCheckIn(night)),
        organises && page.pairs.length > 0 && button('pairs', t('club.pairs'), () => openPairs(night)),
      ),
    next &&
      fold('club-next', t('club.next', { number: next.round }), roundView(next, nameOf), note(t('club.next.about'))),
    latest && view(latest),
    page.bracket.length > 0 && fold('club-bracket', t('club.bracket'), bracketView(page, nameOf)),
    latest && fold('club-standings', t('club.standings'), standingsView(page)),
    earlier.map((round) => fold(`club-round-${round.round}`, t('club.round', { number: round.round }), view(round))),
    row(
      button('wall', t('club.wall'), () => navigate(`/c/${circle.code}?wall`)),
      (latest || next) && button('print', t('club.print'), () => printNight(night)),
      organises && button('options', t('club.options'), () => openOptions(night)),
    ),
    circle.may('organise') && closing(night, page),
  ];
}

/**
 * @param {string} key of the texts `club.KEY` and `club.KEY.about`
 * @param {() => unknown} run
 * @param {string | number} [about] what else tells the button from an earlier one
 */
const stepButton = (key, run, about = '') => askingButton(`${key}-${about}`, `club.${key}`, run, { look: 'primary' });

/**
 * @param {Night} night
 * @param {NightPage} page
 */
function leading(night, { rounds, may_start_round, may_end_round, is_complete }) {
  const { circle } = night;
  const round = rounds.length;
  // The number makes two organisers who press at once start one round.
  const start = () =>
    night.after(post(`circles/${circle.code}/night/rounds`, { round: round + 1 }, undefined, circle.me.token));
  return [
    (may_start_round || may_end_round) && !circle.may('organise') && note(t('club.deputy')),
    may_start_round &&
      button(`start-${round}`, t('club.start', { number: round + 1 }), start, is_complete ? '' : 'primary large'),
    may_end_round && stepButton('end_round', () => night.attempt({ type: 'end_round', round }), round),
  ];
}

/**
 * @param {Night} night
 * @param {NightPage} page
 */
function closing(night, { status, format, rounds, is_complete }) {
  if (status === 'ended' || rounds.at(-1)?.is_over === false) return undefined;
  const isUnfinished = format === 'knockout' && rounds.length > 0 && !is_complete;
  return row(
    status === 'adjourned' && resumeButton(night),
    status === 'open' && isUnfinished && stepButton('adjourn', () => night.attempt({ type: 'adjourn' })),
    stepButton(isUnfinished ? 'abandon' : 'end', () => night.attempt({ type: 'end' })),
  );
}

/** @param {Night} night */
function resumeButton(night) {
  const { code, me } = night.circle;
  return button(
    'resume',
    t('club.go_on'),
    () => night.after(post(`circles/${code}/night`, { format: 'knockout' }, undefined, me.token)),
    'primary',
  );
}

/**
 * @param {Night} night
 * @param {number} round
 * @param {RoundTable} table
 */
function tableButtons(night, round, { number, code, wooden, is_over, winner, seats }) {
  const { circle } = night;
  const [where, key, organises] = [{ round, table: number }, `${round}-${number}`, circle.may('organise')];
  const isInPlay = !is_over && night.page?.status === 'open';
  const mayWatch = !wooden && isInPlay && !circle.people.some(({ member }) => seats.includes(member));
  const mayEnter = wooden && winner === undefined ? circle.may('vouch') : organises && !isInPlay;
  const buttons = [
    mayEnter &&
      button(`result-${key}`, t(winner === undefined ? 'club.result' : 'club.result.correct'), () =>
        openResult(night, where),
      ),
    mayWatch && button(`watch-${code}`, t('home.watch'), () => navigate(`/t/${code}?watch`, { circle: circle.code })),
    organises && isInPlay && button(`manage-${key}`, t('club.manage'), () => openTable(night, where)),
  ].flatMap((each) => each || []);
  buttons.forEach((each) =>
    each.setAttribute('aria-label', `${each.textContent}: ${t('circle.table.number', { number })}`),
  );
  return row(buttons);
}
