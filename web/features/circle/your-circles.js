/** The circles that this browser belongs to. */

import { h } from '../../lib/dom.js';
import { t } from '../../lib/i18n.js';
import { ICONS } from '../../lib/icons.js';
import { navigate } from '../../lib/navigation.js';
import { needStyles } from '../../lib/styles.js';
import { button, captioned, icon, nameText } from '../../lib/widgets.js';
import { isUnseen, lookUpWithSeats } from '../../net/circle/kept-group.js';
import { mayCount } from '../../net/circle/memberships.js';
import { savedMemberships, savedSeats, usableMemberships } from '../../net/seats.js';
import { findDeletion } from './deleted.js';
import { nameList } from './parts/parts.js';

needStyles(import.meta.url, '../../ui/entry.css');

/** @param {{code: string}[]} saved */
const codesOf = (saved) => [...new Set(saved.map(({ code }) => code))];

const listed = () => codesOf(savedMemberships().filter((held) => !held.missing || (held.restorable && mayCount(held))));

/** The circles that this browser's tables belong to. A seat there may be a pass. */
const ofTables = () =>
  codesOf(savedSeats().flatMap(({ circle, tried }) => (circle && circle !== tried ? { code: circle } : [])));

/** @param {string} code */
function describe(code) {
  const saved = savedMemberships(code);
  const held = saved.filter(({ missing }) => !missing);
  const names = [...new Set(held.map(({ name }) => name).filter(Boolean))];
  const title = saved.find((each) => each.title)?.title ?? t('bar.circle');
  const remark = held.length === 0 ? t('circle.yours.deleted') : isUnseen(code) ? t('circle.yours.kept') : undefined;
  const open = () => navigate(`/c/${code}`);
  const words = captioned(nameText(title), remark ?? nameList(names));
  const entry = h(
    'li',
    null,
    button(code, [icon(ICONS.circle), words, h('em', null, t('circle.open'))], open, 'entry'),
  );
  return { code, title, names, maySit: usableMemberships(code).length > 0, entry };
}

/** @param {string} code */
const lookUp = (code) =>
  lookUpWithSeats(code).catch(async (error) => {
    if (error.code !== 'no_circle') return;
    // Each question about a circle that is not there counts as a guess, so a refusal is remembered.
    if (savedMemberships(code).some(({ restorable }) => restorable !== false)) await findDeletion(code);
  });

/** What is saved of each, the latest first. */
export const savedCircles = () => listed().map(describe);

/** Brings what is saved up to date. Look the tables up first: a seat's answer says which circle its table belongs to. */
export async function lookUpCircles() {
  const codes = new Set([...codesOf(savedMemberships().filter(mayCount)), ...ofTables()]);
  await Promise.allSettled([...codes].map(lookUp));
}
