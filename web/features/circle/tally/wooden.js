/** Recording a game that was played on a wooden board: tap its players, and then its winners. */

import { confirmed, openDialog } from '../../../lib/dialog.js';
import { h, redraw } from '../../../lib/dom.js';
import { showError } from '../../../lib/errors.js';
import { needTexts, t } from '../../../lib/i18n.js';
import { toast } from '../../../lib/toast.js';
import { button, fold, note, withNames } from '../../../lib/widgets.js';
import { post } from '../../../net/api.js';
import { textField } from '../../../ui/form.js';
import { addMemberButton } from '../manage/add-member.js';
import { fieldValues, nameList, peopleToggles } from '../parts/parts.js';

/** @import { Circle } from '../../../net/circle/circle.js' */

needTexts('club');

const MOST_PLAYERS = 8;
const OLDEST_MS = 10 * 365 * 24 * 60 * 60_000;
/** A second game between the same teams takes longer than this. */
const SAME_GAME_MS = 10 * 60_000;

/** @param {Circle} circle */
export function openRecording(circle) {
  /** @type {number[][]} the players, then the winners, and then any further teams */
  let groups = [[], []];
  const [today] = fieldValues(new Date(circle.page.now.time));
  const day = textField(t('circle.night.day'), { type: 'date', value: today, max: today });
  const [box, end] = [h('div', { class: 'stack' }), h('div', { class: 'stack' })];

  /** Those who are in none of the first so many teams. @param {number} teams */
  const rest = (teams) =>
    groups[0].filter(
      (id) =>
        !groups
          .slice(1, teams + 1)
          .flat()
          .includes(id),
    );
  const teams = () => [...groups.slice(1), rest(groups.length)].filter(({ length }) => length > 0);

  /** @type {(group: number, id: number, on: boolean) => void} */
  function toggle(group, id, on) {
    if (on && group === 0 && groups[0].length === MOST_PLAYERS) return toast(t('wooden.too_many'));
    groups[group] = on ? [...(groups[group] ?? []), id] : groups[group].filter((other) => other !== id);
    groups = [groups[0], groups[1].filter((winner) => groups[0].includes(winner)), ...groups.slice(2, group + 1)];
    draw();
  }

  /** @type {(group: number, title: string, among: number[]) => HTMLElement} */
  const picker = (group, title, among) =>
    peopleToggles(
      `group-${group}`,
      title,
      among.map((id) => ({ id, name: circle.nameOf(id) })),
      groups[group] ?? [],
      (id, on) => toggle(group, id, on),
    );

  /** The losers may have been several teams of the winners' size. */
  function furtherTeams() {
    const size = groups[1].length;
    const mayDivide = (/** @type {number} */ team) =>
      groups[team]?.length === size && rest(team).length > size && rest(team).length % size === 0;
    return [1, 2].filter(mayDivide).map((team) => picker(team + 1, t('wooden.other_team'), rest(team)));
  }

  function draw() {
    const [winners, ...others] = teams();
    const isWhole = groups[1].length > 0 && others.length > 0;
    const names = (/** @type {number[]} */ team) => h('span', { class: 'own-line' }, nameList(team.map(circle.nameOf)));
    redraw(
      box,
      picker(
        0,
        t('wooden.players'),
        circle.page.members.map(({ id }) => id),
      ),
      circle.may('organise') &&
        groups[0].length < MOST_PLAYERS &&
        addMemberButton(circle, (id) => toggle(0, id, !groups[0].includes(id))),
      groups[0].length > 1 && picker(1, t('wooden.winners'), groups[0]),
      furtherTeams(),
    );
    redraw(
      end,
      isWhole &&
        h(
          'p',
          { class: 'callout', role: 'status' },
          h('b', null, t('circle.history.won')),
          names(winners),
          h('b', null, t('wooden.lost')),
          others.map(names),
        ),
      isWhole && button('record', t('wooden.record'), () => record().catch(showError), 'primary large'),
    );
  }

  async function record() {
    const at =
      day.input.value && day.input.value !== today ? new Date(`${day.input.value}T12:00`).getTime() : undefined;
    const year = Number(day.input.value.split('-')[0]);
    if (at !== undefined && (day.input.value > today || !(at > circle.page.now.time - OLDEST_MS)))
      return day.complain(t('wooden.day.wrong', { year }));
    if (at === undefined && !(await isNew(circle, teams()))) return;
    await post(`circles/${circle.code}/results`, { teams: teams(), winner: 0, at }, undefined, circle.me.token);
    await circle.refresh();
    dialog.close();
    toast(t('wooden.recorded'));
  }

  draw();
  const content = [box, fold('wooden-day', t('wooden.day'), day.element), end, note(t('wooden.about'))];
  const dialog = openDialog({ title: t('circle.more.record'), content });
}

/**
 * Two players may each think of recording their game.
 * @param {Circle} circle
 * @param {number[][]} teams
 */
async function isNew(circle, teams) {
  /** @type {import('../../../protocol.js').GameList} */
  const { games } = await circle.api('/games');
  const everyone = (/** @type {(number | undefined)[]} */ ids) => String([...ids].sort());
  const twin = games.find(
    (game) =>
      game.entered_by &&
      !game.struck &&
      game.at > circle.page.now.time - SAME_GAME_MS &&
      everyone(game.teams.flat().map(({ member }) => member)) === everyone(teams.flat()),
  );
  if (!twin) return true;
  const text = withNames('wooden.twin', { name: twin.entered_by?.name ?? t('circle.erased') });
  return confirmed({ title: t('circle.more.record'), text, yes: t('wooden.twin.yes'), look: 'primary' });
}
