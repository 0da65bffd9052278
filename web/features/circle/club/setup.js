/** Opening a club night, changing how it is played, and checking people in. */

import { confirmed, openDialog } from '../../../lib/dialog.js';
import { h, redraw } from '../../../lib/dom.js';
import { showError } from '../../../lib/errors.js';
import { SIZES } from '../../../lib/house.js';
import { needTexts, t } from '../../../lib/i18n.js';
import { button, choices, fold, nameText, note } from '../../../lib/widgets.js';
import { post } from '../../../net/api.js';
import { addMemberButton } from '../manage/add-member.js';
import { byName, nameList, peopleToggles } from '../parts/parts.js';

/** @import { Child } from '../../../lib/dom.js' */
/** @import { NightPage } from '../../../protocol.js' */
/** @import { Night } from './night.js' */
/** @typedef {Pick<NightPage, 'format' | 'seats' | 'fill' | 'minutes' | 'wooden'>} Setup */

needTexts('club');

const MINUTES = [0, 20, 30, 45, 60];

/** The button that had the focus may have gone with what it did. The night's headline then takes it. */
export function keepFocus() {
  const headline = document.activeElement === document.body && document.querySelector('.club-headline');
  if (headline instanceof HTMLElement) headline.focus({ preventScroll: true });
}

/**
 * A dialog that is drawn again whenever the night changes. It closes when `draw` returns nothing.
 * @param {Night} night
 * @param {string} title
 * @param {(page: NightPage) => Child[] | undefined} draw
 */
export function nightDialog(night, title, draw) {
  const [box, open] = [h('div', { class: 'stack' }), new AbortController()];
  const dialog = openDialog({ title, content: box, onClose: () => (open.abort(), keepFocus()) });
  night.watch(() => {
    const content = night.page && draw(night.page);
    if (content) redraw(box, ...content);
    else dialog.close();
  }, open.signal);
  return dialog;
}

/**
 * @template {keyof Setup} Key
 * @param {Setup} setup
 * @param {Key} key
 * @param {Setup[Key][]} values
 * @param {(changes: Partial<Setup>) => unknown} change
 * @param {(value: Setup[Key]) => string} [label] without it, the values are a list of texts
 */
const choice = (setup, key, values, change, label) =>
  choices({
    key,
    title: t(`club.${key}`),
    values,
    value: setup[key],
    label: label ?? ((value) => t(`club.${key}.${value}`)),
    choose: (value) => change({ [key]: value }),
    look: label ? '' : 'list',
  });

/**
 * What can be changed between rounds too.
 * @param {Setup} setup
 * @param {(changes: Partial<Setup>) => unknown} change
 */
function options(setup, change) {
  const { format, wooden, minutes } = setup;
  const isMixed = format === 'mixed';
  /** @type {Setup['fill'][]} */
  const fills = !isMixed ? ['byes', 'bots'] : wooden ? ['byes', 'larger'] : ['byes', 'bots', 'larger'];
  const fillText = (/** @type {Setup['fill']} */ fill) => t(isMixed ? `club.fill.${fill}` : `club.single.${fill}`);
  return [
    choice(setup, 'wooden', [false, true], change),
    choices({
      key: 'fill',
      title: t('club.fill'),
      values: fills,
      value: fills.includes(setup.fill) ? setup.fill : 'byes',
      label: fillText,
      choose: (fill) => change({ fill }),
      look: 'list',
    }),
    choice(setup, 'minutes', MINUTES, change, (each) => (each > 0 ? String(each) : t('club.minutes.none'))),
    minutes > 0 && note(t('club.minutes.about')),
  ];
}

/**
 * @param {import('../../../net/circle/circle.js').Circle} circle
 * @param {Setup} [before] that of a night which has had no round. Opening it anew keeps its check-ins
 */
export function openNewNight(circle, before) {
  const {
    format = 'mixed',
    seats = circle.page.settings.seats,
    fill = 'byes',
    minutes = 0,
    wooden = false,
  } = before ?? {};
  /** @type {Setup} */
  let setup = { format, seats, fill, minutes, wooden };
  const resumes = () => setup.format === 'knockout' && circle.page.knockout_waits;
  const box = h('div', { class: 'stack' });

  /** @param {Partial<Setup>} changes */
  function change(changes) {
    // In a knock-out, someone who waits for a partner would wait all night.
    const fill = !changes.format ? setup.fill : changes.format === 'knockout' ? 'bots' : 'byes';
    setup = { ...setup, fill, ...changes };
    redraw(
      box,
      choice(setup, 'format', ['mixed', 'pairs', 'knockout'], change),
      setup.format === 'knockout' && note(t(resumes() ? 'club.knockout.resumes' : 'club.knockout.about')),
      !resumes() && [
        choice(setup, 'seats', /** @type {Setup['seats'][]} */ (SIZES), change, String),
        ...options(setup, change),
      ],
    );
  }
  async function open() {
    await post(
      `circles/${circle.code}/night`,
      resumes() ? { format: setup.format } : setup,
      undefined,
      circle.me.token,
    );
    await circle.refresh();
    dialog.close();
    scrollTo(0, 0);
  }
  change({});
  const content = [
    note(t('club.about')),
    box,
    button('open', t(before ? 'common.save' : 'club.open'), () => open().catch(showError), 'primary large'),
  ];
  const dialog = openDialog({ title: t('club.title'), content });
}

/** @param {Night} night */
export const openOptions = (night) =>
  night.page?.rounds.length === 0
    ? openNewNight(night.circle, night.page)
    : nightDialog(night, t('club.options'), (page) => [
        note(t('club.options.about')),
        ...options(page, ({ fill, minutes, wooden }) => night.attempt({ type: 'configure', fill, minutes, wooden })),
      ]);

/** @param {Night} night */
export function openCheckIn(night) {
  const { circle } = night;
  const dialog = nightDialog(night, t('club.check_people_in'), ({ present, on_wood, wooden }) => [
    peopleToggles(
      'present',
      t('club.checked_in', { count: present.length }),
      circle.page.members,
      present,
      (member, on) => night.checkIn({ member, leave: !on }),
    ),
    circle.may('organise') && addMemberButton(circle, (member) => night.checkIn({ member })),
    !wooden &&
      present.length > 0 &&
      fold(
        'on-wood',
        t('club.on_wood'),
        peopleToggles(
          'on-wood',
          t('club.on_wood.about'),
          circle.page.members.filter(({ id, no_device }) => present.includes(id) && !no_device),
          on_wood,
          (member, wooden) => night.checkIn({ member, wooden }),
        ),
      ),
    button('done', t('club.done'), () => dialog.close(), 'primary large'),
  ]);
}

/**
 * @param {Night} night
 * @param {number} member
 */
export function choosePartner(night, member) {
  const { nameOf } = night.circle;
  const dialog = nightDialog(night, t('club.partner.of', { name: nameOf(member) }), ({ present }) =>
    byName(present.filter((id) => id !== member).map((id) => ({ id, name: nameOf(id) }))).map(({ id, name }) =>
      button(
        `partner-${id}`,
        nameText(name),
        async () => (await night.checkIn({ member, partner: id })) && dialog.close(),
      ),
    ),
  );
}

/**
 * Lists the fixed pairs: to choose partners until they have played, and then to take one out of a knock-out.
 * @param {Night} night
 */
export const openPairs = (night) =>
  nightDialog(night, t('club.pairs'), ({ pairs, rounds, format, forfeits, bracket, present }) =>
    pairs.map((pair, i) => {
      const hasLost = bracket.flat().some(({ sides, winner = i }) => sides.includes(i) && winner !== i);
      if (hasLost && !forfeits.includes(i)) return undefined;
      const [member] = pair;
      const names = nameList(pair.map(night.circle.nameOf));
      const on = !forfeits.includes(i);
      const question = {
        title: t('club.forfeit'),
        text: [nameList(pair.map(night.circle.nameOf)), '. ', t('club.forfeit.about')],
        yes: t('club.forfeit'),
      };
      const forfeit = async () =>
        (!on || (await confirmed(question))) && night.attempt({ type: 'forfeit', member, on });
      const isAway = !pair.some((id) => present.includes(id));
      const control =
        rounds.length === 0
          ? pair.map((id) =>
              button(`partner-of-${id}`, t('club.partner.of', { name: night.circle.nameOf(id) }), () =>
                choosePartner(night, id),
              ),
            )
          : format === 'knockout' &&
            button(`forfeit-${member}-${on}`, t(on ? 'club.forfeit' : 'club.forfeit.undo'), forfeit);
      return h(
        'div',
        { class: 'callout stack' },
        h('b', null, names),
        isAway && note(t('club.swap.absent')),
        h('div', { class: 'row' }, control),
      );
    }),
  );
