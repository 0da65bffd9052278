/** Wins and games: of each person, of each partnership, head to head, and the records. */

import { dayText } from '../../../lib/dates.js';
import { openDialog } from '../../../lib/dialog.js';
import { h } from '../../../lib/dom.js';
import { showError } from '../../../lib/errors.js';
import { t } from '../../../lib/i18n.js';
import { whenLoaded } from '../../../lib/loading.js';
import { nameKey } from '../../../lib/names.js';
import { button, list, nameText, note } from '../../../lib/widgets.js';
import { vouchControl } from '../manage/vouch.js';
import { countText, nameList } from '../parts/parts.js';

/** @import { Child } from '../../../lib/dom.js' */
/** @import { GameCount, PairList, Standing } from '../../../protocol.js' */
/** @import { Circle } from '../../../net/circle/circle.js' */
/** @import { Selection } from './tally.js' */

/** @typedef {GameCount & {who: Child, remark?: string | false, member?: number}} Score */

const PAGE_LENGTH = 20;
const STREAK_WORTH_TELLING = 2;

/** @type {(a: GameCount, b: GameCount) => number} */
const byWins = (a, b) => b.won - a.won || Number(b.played > 0) - Number(a.played > 0) || a.played - b.played;

/**
 * The best first. Equal scores share a place.
 * @param {Score[]} scores
 * @param {Selection} selection
 * @param {(member: number) => unknown} [open] what a tap on a member's line does
 */
export function ranking(scores, { pages, showMore }, open) {
  const sorted = [...scores].sort(byWins);
  const line = (/** @type {Score} */ score) => {
    const { who, remark, member, won, played } = score;
    const place = sorted.findIndex((other) => byWins(other, score) === 0) + 1;
    const bar = h('i', { class: 'score-bar' });
    bar.style.width = `${(100 * won) / Math.max(1, sorted[0].won)}%`;
    const parts = [
      h('span', { class: place === 1 && won > 0 ? 'place first' : 'place' }, played > 0 && place),
      h('span', null, h('b', null, who), ' ', h('small', null, countText(score), remark && ` · ${remark}`), bar),
    ];
    return open && member !== undefined
      ? button(`member-${member}`, parts, () => open(member), 'score-line')
      : h('div', { class: 'score-line' }, parts);
  };
  return [
    list(sorted.slice(0, pages * PAGE_LENGTH).map(line), 'ranking'),
    sorted.length > pages * PAGE_LENGTH && button('more', t('home.more'), showMore),
  ];
}

/** @param {number} streak */
const streakText = (streak) => t(streak > 0 ? 'circle.streak.won' : 'circle.streak.lost', { count: Math.abs(streak) });

/**
 * @param {Circle} circle
 * @param {Selection} selection
 */
export function standings(circle, selection) {
  const { members, former, unclaimed } = circle.page;
  const allTime = selection.period === 'all';
  /** @type {(member: Standing, remark: string | false) => Score} */
  const score = (member, remark) => {
    const { played, won } = allTime ? member : member.year;
    return { played, won, who: nameText(circle.nameOf(member.id)), remark, member: member.id };
  };
  // A streak is of someone's latest games, so this year has as much of it as they have played.
  const streak = (/** @type {Standing} */ { streak, year }) => (allTime ? streak : Math.min(streak, year.played));
  const isAwaited = (/** @type {string} */ line) => members.some(({ name }) => nameKey(name) === nameKey(line));
  const lineRemark = (/** @type {string} */ line) =>
    t(isAwaited(line) ? 'circle.unconfirmed_line' : 'circle.unclaimed');
  const scores = [
    ...members.map((member) => score(member, streak(member) >= STREAK_WORTH_TELLING && streakText(streak(member)))),
    ...former.map((member) => score(member, t('circle.former'))).filter(({ played }) => played > 0),
    ...(allTime ? unclaimed : []).map((line) => ({ ...line, who: nameText(line.name), remark: lineRemark(line.name) })),
  ];
  const isBlank = allTime && scores.every(({ played }) => played === 0);
  const paper = () => whenLoaded(import('./paper.js'), (part) => part.openPaperTally(circle));
  return [
    ranking(scores, selection, (member) => openPerson(circle, member, selection).catch(showError)),
    note(t(isBlank ? 'circle.no_games' : 'circle.standings.about')),
    isBlank && circle.may('organise') && button('first-paper', t('circle.more.paper'), paper),
  ];
}

/**
 * @param {Circle} circle
 * @param {Selection} selection
 * @param {number} [member] only this member's pairs, in which they come first
 * @returns {Promise<PairList>}
 */
function fetchPairs(circle, { period }, member) {
  const query = [period === 'year' && 'period=year', member !== undefined && `member=${member}`].filter(Boolean);
  return circle.api(`/pairs?${query.join('&')}`);
}

/**
 * @param {Circle} circle
 * @param {Selection} selection
 */
export async function partnerships(circle, selection) {
  const scores = (await fetchPairs(circle, selection)).pairs
    .filter(({ together }) => together.played > 0)
    .map(({ members, together }) => ({ ...together, who: nameList(members.map(circle.nameOf)) }));
  return scores.length > 0 ? ranking(scores, selection) : [note(t('circle.no_partners'))];
}

/**
 * One person's figures, with each partner and against each opponent.
 * @param {Circle} circle
 * @param {number} id
 * @param {Selection} selection
 */
async function openPerson(circle, id, selection) {
  const { pairs } = await fetchPairs(circle, selection, id);
  const member = circle.member(id);
  if (!member) return;
  const { year } = circle.page;
  /** @type {(label: Child, value: Child) => HTMLElement} */
  const fact = (label, value) => h('div', null, h('dt', null, label), h('dd', null, value));
  /** @type {(title: string, facts: HTMLElement[]) => Child[]} */
  const section = (title, facts) =>
    facts.length > 0
      ? [
          h('h3', null, `${title} · ${t(`circle.period.${selection.period}`, { year })}`),
          h('dl', { class: 'facts' }, facts),
        ]
      : [];
  const other = (/** @type {number[]} */ members) => nameText(circle.nameOf(members[1]));
  const figures = [
    fact(t('circle.period.all'), countText(member)),
    fact(t('circle.period.year', { year }), countText(member.year)),
    member.streak !== 0 && fact(t('circle.streak'), streakText(member.streak)),
    member.best_streak > 0 && fact(t('circle.record.longest_streak'), member.best_streak),
  ];
  const partners = pairs.filter(({ together }) => together.played > 0).sort((a, b) => byWins(a.together, b.together));
  const opponents = pairs.filter(({ against }) => against.played > 0).sort((a, b) => byWins(a.against, b.against));
  const content = h(
    'div',
    { class: 'stack' },
    h('dl', { class: 'facts' }, figures),
    vouchControl(circle, id, () => dialog.close()),
    ...section(
      t('circle.with'),
      partners.map(({ members, together }) => fact(other(members), countText(together))),
    ),
    ...section(
      t('circle.against'),
      opponents.map(({ members, against }) => fact(other(members), t('circle.against.count', { ...against }))),
    ),
  );
  const dialog = openDialog({ title: circle.nameOf(id), content });
}

/** @param {Circle} circle */
export function records({ page, nameOf }) {
  const lines = page.records.map(({ kind, value, members, at }) => [
    h('h3', null, t(`circle.record.${kind}`)),
    h('p', null, h('b', null, nameList(members.map(nameOf))), ': ', t(`circle.record_value.${kind}`, { count: value })),
    note(dayText(at)),
  ]);
  return [lines.length > 0 ? list(lines) : note(t('circle.no_games'))];
}
