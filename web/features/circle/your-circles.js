/** The front page's list of the circles that this browser belongs to. */

import { h, redraw } from '../../lib/dom.js';
import { t } from '../../lib/i18n.js';
import { navigate } from '../../lib/navigation.js';
import { button, nameText, panel } from '../../lib/widgets.js';
import { isUnseen, lookUpWithSeats } from '../../net/circle/kept-group.js';
import { mayCount } from '../../net/circle/memberships.js';
import { savedMemberships, savedSeats } from '../../net/seats.js';
import { findDeletion } from './deleted.js';
import { list, nameList } from './parts/parts.js';

/** @param {{code: string}[]} saved */
const codesOf = (saved) => [...new Set(saved.map(({ code }) => code))];

const listed = () => codesOf(savedMemberships().filter((held) => !held.missing || (held.restorable && mayCount(held))));

/** The circles that this browser's tables belong to. A seat there may be a pass. */
const ofTables = () =>
  codesOf(savedSeats().flatMap(({ circle, tried }) => (circle && circle !== tried ? { code: circle } : [])));

/** @param {string} code */
function entry(code) {
  const saved = savedMemberships(code);
  const held = saved.filter(({ missing }) => !missing);
  const names = [...new Set(held.map(({ name }) => name).filter(Boolean))];
  const title = saved.find((each) => each.title)?.title ?? t('bar.circle');
  const remark = held.length === 0 ? t('circle.yours.deleted') : isUnseen(code) ? t('circle.yours.kept') : undefined;
  const words = h('span', null, h('b', null, nameText(title)), h('small', null, remark ?? nameList(names)));
  return button(code, [words, h('em', null, t('circle.open'))], () => navigate(`/c/${code}`), 'entry');
}

/** @param {string} code */
const lookUp = (code) =>
  lookUpWithSeats(code).catch(async (error) => {
    if (error.code !== 'no_circle') return;
    // Each question about a circle that is not there counts as a guess, so a refusal is remembered.
    if (savedMemberships(code).some(({ restorable }) => restorable !== false)) await findDeletion(code);
  });

/**
 * It shows what was saved at once, and then what the server says.
 * @param {Promise<unknown>} tablesAnswered resolves once the saved seats say which circles their tables belong to
 */
export function yourCircles(tablesAnswered) {
  const entries = h('div', { class: 'your-circles' });
  const element = panel(t('circle.yours'), entries);
  function draw() {
    element.hidden = listed().length === 0;
    redraw(entries, list(listed().map(entry), 'entries'));
  }
  async function update() {
    await tablesAnswered;
    const codes = new Set([...codesOf(savedMemberships().filter(mayCount)), ...ofTables()]);
    await Promise.allSettled([...codes].map(lookUp));
    draw();
  }
  draw();
  update();
  return element;
}
