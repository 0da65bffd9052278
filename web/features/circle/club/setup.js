/** Opening a club night, changing how it is played, and checking people in. */

import { openDialog } from '../../../lib/dialog.js';
import { h, redraw } from '../../../lib/dom.js';
import { showError } from '../../../lib/errors.js';
import { SIZES } from '../../../lib/house.js';
import { needTexts, t } from '../../../lib/i18n.js';
import { button, choices, nameText, note } from '../../../lib/widgets.js';
import { post } from '../../../net/api.js';
import { addMemberButton } from '../manage/add-member.js';
import { byName, nameList, peopleToggles } from '../parts/parts.js';

/** @import { Child } from '../../../lib/dom.js' */
/** @import { NightPage } from '../../../protocol.js' */
/** @import { Night } from './night.js' */
/** @typedef {Pick<NightPage, 'format' | 'seats' | 'fill' | 'minutes' | 'wooden'>} Setup */

needTexts('club');

const MINUTES = [0, 20, 30, 45, 60];

/**
 * A dialog that is drawn again whenever the night changes. It closes when `draw` returns nothing.
 * @param {Night} night
 * @param {string} title
 * @param {(page: NightPage) => Child[] | undefined} draw
 */
export function nightDialog(night, title, draw) {
  const [box, open] = [h('div', { class: 'stack' }), new AbortController()];
  const dialog = openDialog({ title, content: box, onClose: () => open.abort() });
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
      value: setup.fill,
      label: fillText,
      choose: (fill) => change({ fill }),
      look: 'list',
    }),
    choice(setup, 'minutes', MINUTES, change, (each) => (each > 0 ? String(each) : t('club.minutes.none'))),
    minutes > 0 && note(t('club.minutes.about')),
  ];
}

/** @param {import('../../../net/circle/circle.js').Circle} circle */
export function openNewNight(circle) {
  /** @type {Setup} */
  let setup = { format: 'mixed', seats: circle.page.settings.seats, fill: 'byes', minutes: 0, wooden: false };
  const box = h('div', { class: 'stack' });

  /** @param {Partial<Setup>} changes */
  function change(changes) {
    // In a knock-out, someone who waits for a partner would wait all night.
    const fill = changes.format === 'knockout' ? 'bots' : changes.format || 'wooden' in changes ? 'byes' : setup.fill;
    setup = { ...setup, fill: setup.format === 'knockout' && !changes.format ? setup.fill : fill, ...changes };
    redraw(
      box,
      choice(setup, 'format', ['mixed', 'pairs', 'knockout'], change),
      setup.format === 'knockout' && note(t('club.knockout.about')),
      choice(setup, 'seats', /** @type {Setup['seats'][]} */ (SIZES), change, String),
      options(setup, change),
    );
  }
  async function open() {
    await post(`circles/${circle.code}/night`, setup, undefined, circle.me.token);
    await circle.refresh();
    dialog.close();
    scrollTo(0, 0);
  }
  change({});
  const content = [
    note(t('club.about')),
    box,
    button('open', t('club.open'), () => open().catch(showError), 'primary large'),
  ];
  const dialog = openDialog({ title: t('club.title'), content });
}

/** @param {Night} night */
export const openOptions = (night) =>
  nightDialog(night, t('club.options'), (page) => [
    note(t('club.options.about')),
    ...options(page, ({ fill, minutes, wooden }) => night.attempt({ type: 'configure', fill, minutes, wooden })),
  ]);

/** @param {Night} night */
export function openCheckIn(night) {
  const { circle } = night;
  const dialog = nightDialog(night, t('club.check_people_in'), ({ present }) => [
    peopleToggles(
      'present',
      t('club.checked_in', { count: present.length }),
      circle.page.members,
      present,
      (member, on) => night.checkIn({ member, leave: !on }),
    ),
    addMemberButton(circle, (member) => night.checkIn({ member })),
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
  nightDialog(night, t('club.pairs'), ({ pairs, rounds, format, forfeits }) =>
    pairs.map((pair, i) => {
      const [member] = pair;
      const names = nameList(pair.map(night.circle.nameOf));
      const on = !forfeits.includes(i);
      const forfeit = () => night.attempt({ type: 'forfeit', member, on });
      const control =
        rounds.length === 0
          ? pair.map((id) =>
              button(`partner-of-${id}`, t('club.partner.of', { name: night.circle.nameOf(id) }), () =>
                choosePartner(night, id),
              ),
            )
          : format === 'knockout' &&
            button(`forfeit-${member}-${on}`, t(on ? 'club.forfeit' : 'club.forfeit.undo'), forfeit);
      return h('div', { class: 'callout stack' }, h('b', null, names), h('div', { class: 'row' }, control));
    }),
  );
